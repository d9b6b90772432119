//===- ApiOwnOverload.cpp - Overloads that HIP has too --------------------===//

#include "RuleKit/Guards.h"
#include "RuleKit/Reachability.h"
#include "RuleKit/VectorTypes.h"
#include "RuleKit/VendorCalls.h"

namespace hipshift::rules {

constexpr StringLiteral Mark = "HIPSHIFT_PREFERRED";

constexpr StringLiteral Atomics[] = {"atomicAdd",  "atomicAnd", "atomicCAS",
                                     "atomicExch", "atomicMax", "atomicMin",
                                     "atomicOr",   "atomicSub", "atomicXor"};

static bool isFloating(StringRef Type) {
  return Type == "float" || Type == "double";
}

/// The declarations of \p Name that share a scope with HIP's.
static SmallVector<const Function *> globalFunctions(StringRef Name,
                                                     const RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  SmallVector<const Function *> Found;
  for (const Token *Use : File.uses(Name)) {
    const Function *F = File.functionOf(*Use);
    const Token *Brace = Use->enclosing();
    if (F && F->Name == Use && F->Parameters->partner() &&
        F->qualifier().empty() &&
        (!Brace ||
         (Brace->previous().is("namespace") && !Brace->enclosing())) &&
        !mentions(F->Head, Mark) &&
        Ctx.unit().spaceOf(*F) != ExecutionSpace::Host &&
        mayBeCompiled(*Use, Ctx) &&
        !followsNamespaceMacro(*Use, File, Ctx.unit()))
      Found.push_back(F);
  }
  return Found;
}

/// What the first parameter of \p F may point to, if it is a plain pointer.
static SmallVector<std::string, 1> pointeeTypes(const Function &F,
                                                const TranslationUnit &Unit) {
  SmallVector<StringRef> Words;
  const Token *T = F.Parameters + 1;
  for (; T->isIdentifier() || T->is("::"); ++T)
    Words.push_back(T->Text);
  if (!T->is("*"))
    return {};
  return resolveType(Unit, Words);
}

/// Marks \p F, at the first token from \p Place on that every build reads.
static void prefer(const Function &F, const Token *Place, Fix Remedy,
                   RuleContext &Ctx) {
  while (Place->InDirective || Place->Branch != F.Name->Branch)
    ++Place;
  Ctx.rewrite(F.Name->Range,
              "HIP has this overload of '" + F.Name->Text + "' too",
              Remedy.insert(Place->Range.Begin, Mark + " ")
                  .include("hipshift/preferred.h"));
}

static void checkAtomic(const Function &F, RuleContext &Ctx) {
  SmallVector<std::string, 1> Types = pointeeTypes(F, Ctx.unit());
  if (F.Head.front().is("template") || llvm::none_of(Types, [](StringRef Type) {
        return isFloating(Type) || Type == "unsigned long";
      }))
    return;
  // HIP's NVIDIA back end has these too, and nvcc cannot prefer one.
  bool ClashesOnNvidia = !Ctx.target().IsPortable &&
                         F.Name->isOneOf({"atomicMax", "atomicMin"}) &&
                         llvm::all_of(Types, isFloating) &&
                         F.Head.front().Branch == F.Last->Branch;
  const Token &First = F.Head.front();
  prefer(
      F,
      First.is("extern") && First.next().What == Token::Kind::String
          ? &First.next(2)
          : &First,
      ClashesOnNvidia
          ? guard(Ctx.file(), F.tokens(),
                  "#ifndef __HIP_PLATFORM_NVIDIA__ // There, HIP's own serves.")
          : Fix(),
      Ctx);
}

/// HIP's templates take any two operands, as `template <class T> T max(T, T)`
/// does.
static void checkTemplate(const Function &F, RuleContext &Ctx) {
  const Token *Close = F.Head.front().is("template")
                           ? findClosingAngle(F.Head.front().next())
                           : nullptr;
  if (!Close)
    return;
  TokenRange Declared(F.Head.begin(), Close);
  auto TakesAnyType = [&](TokenRange Parameter) {
    return !mentions(Parameter, "<") &&
           llvm::any_of(Parameter, [&](const Token &T) {
             return T.isIdentifier() && mentions(Declared, T.Text);
           });
  };
  List Parameters = splitList(contentsOf(*F.Parameters));
  if (Parameters.Items.size() == 2 &&
      llvm::all_of(Parameters.Items, TakesAnyType))
    prefer(F, Close + 1, Fix(), Ctx);
}

static void check(RuleContext &Ctx) {
  for (StringRef Name : Atomics)
    for (StringRef Suffix : {"", "_system"})
      for (const Function *F : globalFunctions((Name + Suffix).str(), Ctx))
        checkAtomic(*F, Ctx);
  for (StringRef Name : {"max", "min"})
    for (const Function *F : globalFunctions(Name, Ctx))
      checkTemplate(*F, Ctx);
}

extern const Rule ApiOwnOverload{
    .Id = "api-own-overload",
    .Summary = "Keeps the program's own overloads where HIP has the same ones",
    .Documentation = R"(
Programs add the overloads that CUDA lacks: atomics on `float`, `double` and
`size_t`, or a template `min` and `max`. HIP has those already, so each would be
defined twice. A mark makes Clang accept the program's and prefer it to HIP's.

```cuda
template <class T> __device__ T max(T a, T b);                     // before
template <class T> HIPSHIFT_PREFERRED __device__ T max(T a, T b);  // after
```

HIP's NVIDIA back end has its own `atomicMin` and `atomicMax` on `float` and
`double`, so there an `#ifndef` leaves the program's out. A function that a macro
declares is not seen.
)",
    .Check = check,
};

} // namespace hipshift::rules
