//===- DialectSharedObject.cpp - Shared objects with constructors ---------===//

#include "Facts/PlainTypes.h"
#include "Facts/SharedVariables.h"
#include "RuleKit/RuleContext.h"
#include "Syntax/Keywords.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace hipshift::rules {

static bool isStorageWord(const Token &T) {
  return T.isOneOf(
      {"__shared__", "__device__", "static", "__align__", "alignas"});
}

/// The name of the type or template in the declaration that \p Shared is part
/// of.
static const Token *simpleType(const Token &Shared) {
  const Token *T = &Shared;
  while (isStorageWord(*T) || T->isOneOf({"volatile", "const", "struct"}))
    T = T->next().is("(") ? &T->next().afterGroup() : T + 1;
  while (T->isIdentifier() && T->next().is("::"))
    T += 2;
  const Token *Close = findClosingAngle(T->next());
  const Token &After = Close ? Close->next() : T->next();
  return !isSpecifier(*T) && (After.isIdentifier() || After.is("*")) ? T
                                                                     : nullptr;
}

/// The `__shared__` declarations whose type may have a constructor.
static SmallVector<const Token *> findCandidates(const RuleContext &Ctx) {
  PlainTypes Types(Ctx.unit());
  return llvm::filter_to_vector(
      Ctx.file().uses("__shared__"), [&](const Token *Use) {
        const Token *Type = simpleType(*Use);
        return !Use->previous().is("extern") &&
               !isBuiltinType(Use->previous()) &&
               !(Type && (isBuiltinType(*Type) || Types.ofType(*Type)));
      });
}

/// Handles `__shared__ Type name[N];`, with one name, in a function.
static std::optional<Fix> moveIntoStorage(const Token &Name,
                                          const SyntaxFile &File) {
  const Token *End = &Name.next();
  while (End->is("[") && End->partner())
    End = &End->afterGroup();
  const Token *Type = &Name;
  while (Type->previous().isIdentifier()
             ? !isStorageWord(Type->previous())
             : Type->previous().is("::") ||
                   findOpeningAngle(Type->previous())) {
    const Token *Less = findOpeningAngle(Type->previous());
    Type = Less ? Less : Type - 1;
  }
  const Token &Before = Type->previous();
  bool FollowsStorage =
      isStorageWord(Before.partner() ? Before.partner()->previous() : Before);
  if (!End->is(";") || Type == &Name || !FollowsStorage ||
      !File.functionOf(Name))
    return std::nullopt;

  std::string Storage = (Name.Text + "_storage").str();
  while (!File.uses(Storage).empty())
    Storage += '_';
  return Fix()
      .insert(Type->Range.Begin, "hipshift::uninitialized<")
      .remove({Name.previous().Range.End, Name.Range.End})
      .replace(*End, "> " + Storage + ";\n" +
                         File.source().indentationAt(Name.Range.Begin) +
                         "auto &" + Name.Text + " = " + Storage + ".get();")
      .include("hipshift/uninitialized.h");
}

static void check(RuleContext &Ctx) {
  for (const Token *Name :
       sharedObjectsWithConstructors(Ctx.facts(), findCandidates(Ctx))) {
    constexpr StringLiteral Message =
        "only nvcc accepts a '__shared__' object that has a constructor";
    if (std::optional<Fix> Remedy = moveIntoStorage(*Name, Ctx.file()))
      Ctx.rewrite(Name->Range, Message, std::move(*Remedy));
    else
      Ctx.error(Name->Range, Message + "; declare it on its own, inside the "
                                       "kernel, and translate again");
  }
}

extern const Rule DialectSharedObject{
    .Id = "dialect-shared-object",
    .Summary =
        "Moves a __shared__ object that has a constructor into raw storage",
    .Documentation = R"(
nvcc accepts a `__shared__` object whose constructor or destructor does
something, and never runs either. Clang rejects it. Raw storage does what nvcc
does.

```cuda
__shared__ Point best[32];  // before

__shared__ hipshift::uninitialized<Point[32]> best_storage;  // after
auto &best = best_storage.get();
```

The type must be declared in the tree for its constructor to be seen.
)",
    .Check = check,
};

} // namespace hipshift::rules
