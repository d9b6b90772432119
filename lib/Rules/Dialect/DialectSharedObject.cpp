//===- DialectSharedObject.cpp - Shared objects with constructors ---------===//

#include "Facts/Records/SharedMemory.h"
#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

static bool isStorageWord(const Token &T) {
  return T.isOneOf(
      {"__shared__", "__device__", "static", "__align__", "alignas"});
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
  for (const auto &[Tokens, Object] : Ctx.facts().seen<SharedObject>()) {
    const Token *Name = Tokens.begin();
    constexpr StringLiteral Message =
        "only nvcc accepts a '__shared__' object that has a constructor";
    if (!Object.IsShared)
      Ctx.error(Name->Range,
                "hipRAND's state of this generator has a constructor, so it "
                "cannot be a global on the GPU; allocate it with 'hipMalloc'");
    else if (std::optional<Fix> Remedy = moveIntoStorage(*Name, Ctx.file()))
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

The type must be declared in the tree for its constructor to be seen. The states of
the MRG32k3a and Sobol generators have one in hipRAND, so a `__device__` variable that
holds such a state is an error.
)",
    .Check = check,
};

} // namespace hipshift::rules
