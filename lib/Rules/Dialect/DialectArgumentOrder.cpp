//===- DialectArgumentOrder.cpp - Host code that needs GCC's order --------===//

#include "RuleKit/Variables.h"
#include "RuleKit/VectorTypes.h"
#include "RuleKit/VendorCalls.h"
#include "Rules/Dialect/Detail/SideEffects.h"
#include "Syntax/Keywords.h"

namespace hipshift::rules {

/// Clang may then build the file, even one that nvcc never saw.
static bool includesCuda(const RuleContext &Ctx) {
  return llvm::any_of(
      Ctx.unit().reachableFrom(Ctx.file()), [&](const SyntaxFile *File) {
        return llvm::any_of(File->directives().Includes, [&](const Include &I) {
          return Ctx.mappings().findHeader(I.path()).has_value();
        });
      });
}

/// Code that is for both sides counts if the file's host code names it.
static bool runsOnHost(const Token &T, bool IncludesCuda,
                       const RuleContext &Ctx) {
  const auto MovesToClang = [&](const Token &At) {
    return IncludesCuda || isSeenByNvcc(Ctx, At);
  };
  const ExecutionSpace Space = Ctx.unit().spaceOf(T);
  if (Space == ExecutionSpace::Host || Space == ExecutionSpace::Device)
    return Space == ExecutionSpace::Host && MovesToClang(T);
  const Macro *M = Ctx.file().macroOf(T);
  const Function *F = Ctx.file().functionOf(T);
  const Token *Name = M ? M->Name : F ? F->Name : nullptr;
  return Name &&
         llvm::any_of(Ctx.file().uses(Name->Text), [&](const Token *Use) {
           return Use != Name && Ctx.file().functionOf(*Use) &&
                  Ctx.unit().spaceOf(*Use) == ExecutionSpace::Host &&
                  MovesToClang(*Use);
         });
}

/// Whether \p M hands several of its arguments to one call.
static bool forwardsArguments(const Macro &M) {
  const auto HasParameter = [&](TokenRange Item) {
    return llvm::any_of(Item, [&](const Token &T) {
      return T.isIdentifier() && mentions(M.Parameters, T.Text);
    });
  };
  return !M.IsFunctionLike || llvm::any_of(M.Body, [&](const Token &T) {
    return T.is("(") && T.previous().isIdentifier() &&
           (mentions(contentsOf(T), "__VA_ARGS__") ||
            llvm::count_if(splitList(contentsOf(T)).Items, HasParameter) > 1);
  });
}

/// The arguments of the call that \p Open starts, if their order can matter.
static SmallVector<TokenRange, 4> argumentsIn(const Token &Open,
                                              const RuleContext &Ctx) {
  const Token &Callee = Open.previous();
  if (Callee.isIdentifier()
          ? isStatementKeyword(Callee) || isAttributeKeyword(Callee) ||
                Callee.isOneOf({"min", "max"})
          : !Callee.is(">>>") && !findOpeningAngle(Callee))
    return {};
  SmallVector<TokenRange, 4> Arguments = splitList(contentsOf(Open)).Items;
  // A lambda's body does not run here.
  llvm::erase_if(Arguments, [](TokenRange Item) {
    return Item.empty() || Item.front().is("[");
  });
  if (Arguments.size() < 2 ||
      !llvm::all_of(Ctx.unit().macros(Callee.Text), [](const auto &M) {
        return forwardsArguments(*M.Definition);
      }))
    return {};
  return Arguments;
}

static bool returnsClass(TokenRange Operand, const RuleContext &Ctx) {
  const Token *Open = Operand.empty() ? nullptr : Operand.back().partner();
  if (!Open || !Open->is("(") || !Open->previous().isIdentifier())
    return false;
  return llvm::any_of(
      calleesAt(Open->previous(), Ctx.file(), Ctx.unit()),
      [&](const Routine &Callee) {
        const Token &Type = startOfPostfix(*Callee.Name).previous();
        return Callee.AsFunction && Type.isIdentifier() &&
               llvm::any_of(
                   resolveType(Ctx.unit(), Type.Text), [&](StringRef Name) {
                     return isVectorName(Name) || Name == "string" ||
                            llvm::any_of(Ctx.unit().declarations(Name),
                                         [](const Declaration &D) {
                                           return D.What ==
                                                  Declaration::Kind::Class;
                                         });
                   });
      });
}

/// The two calls around \p Operator, unless they may as well be swapped.
static SmallVector<TokenRange, 4> callsAround(const Token &Operator,
                                              const SyntaxFile &File) {
  if (!Operator.previous().is(")") || !Operator.next().isIdentifier())
    return {};
  const TokenRange Left = operandBefore(Operator),
                   Right = operandAfter(Operator);
  if (Right.empty() || !Right.back().is(")") ||
      (Operator.isOneOf({"+", "*"}) && File.text(Left) == File.text(Right)))
    return {};
  return {Left, Right};
}

/// An object that one of \p Parts changes and another uses, or empty.
static std::string findShared(ArrayRef<TokenRange> Parts,
                              SideEffects &Effects) {
  for (const TokenRange &Part : Parts) {
    const Objects Changed = Effects.changedBy(Part);
    for (const TokenRange &Other :
         Changed.empty() ? ArrayRef<TokenRange>() : Parts) {
      if (&Other == &Part)
        continue;
      Objects Used = Effects.changedBy(Other);
      Used.merge(Effects.readBy(Other));
      for (const std::string &Object : Changed)
        if (Used.contains(Object))
          return StringRef(Object).split(' ').first.rtrim('*').str();
    }
  }
  return "";
}

static void check(RuleContext &Ctx) {
  const bool IncludesCuda = includesCuda(Ctx);
  if (Ctx.file().source().language() == Language::C ||
      (!IncludesCuda && !hasNvccCode(Ctx)))
    return;
  SideEffects Effects(Ctx.unit());
  for (const Token &T : Ctx.file().tokens()) {
    const bool IsCall = T.is("(");
    if ((!IsCall && !T.isOneOf({"+", "-", "*", "/", "%"})) ||
        !runsOnHost(T, IncludesCuda, Ctx))
      continue;
    const SmallVector<TokenRange, 4> Parts =
        IsCall ? argumentsIn(T, Ctx) : callsAround(T, Ctx.file());
    const std::string Shared = findShared(Parts, Effects);
    if (!Shared.empty() && (IsCall || returnsClass(Parts.front(), Ctx)))
      Ctx.warn(IsCall ? T.previous().Range : T.Range,
               Twine("GCC evaluates these ") +
                   (IsCall ? "arguments" : "operands") +
                   " from right to left and Clang from left to right, and one "
                   "changes '" +
                   Shared +
                   "', which another uses; put them into variables first, from "
                   "the last to the first");
  }
}

extern const Rule DialectArgumentOrder{
    .Id = "dialect-argument-order",
    .Summary =
        "Reports host calls whose result rests on the order of their arguments",
    .Documentation = R"(
C++ leaves open which argument of a call, or operand of an overloaded operator, is
evaluated first. nvcc passes host code to GCC, which on x86 starts with the last;
HIP's compiler starts with the first. In device code both start with the first.

```cuda
point = make_float2(rand(), rand());  // reported

float y = rand(), x = rand();         // what GCC did
point = make_float2(x, y);
```

The rule reports a call in which one argument changes what another uses: by `i++`,
by drawing a random number, by reading a stream, by calling an object such as a
`std::function` with no arguments, or through a function, member or macro of the
project. It reads C++ files too, if they include a CUDA header. It makes no edit,
since GCC for Arm starts with the first.
)",
    .Check = check,
};

} // namespace hipshift::rules
