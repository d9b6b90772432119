//===- WarpUnsetOperand.cpp - Unset values that go into a shuffle ---------===//

#include "Rules/Common/ControlFlow.h"
#include "Rules/Common/Portable.h"
#include "Syntax/Keywords.h"

namespace hipshift::rules {

static bool isShuffle(const Token &T) {
  return T.isIdentifier() &&
         (T.Text.starts_with("__shfl") || T.Text.starts_with("shfl") ||
          T.Text.starts_with("Shuffle"));
}

/// Whether \p Name is a function of the project's that shuffles.
static bool wrapsShuffle(const Token &Name, const TranslationUnit &Unit) {
  return llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
    return llvm::any_of(File->uses(Name.Text), [&](const Token *Use) {
      const Function *F = File->functionOf(*Use);
      return F && F->Name == Use && F->Body &&
             llvm::any_of(tokensFrom(*F->Body, *F->Last), isShuffle);
    });
  });
}

/// The name of the function to which \p Use is a whole argument, or null.
static const Token *calleeOf(const Token &Use) {
  const Token *Open = Use.enclosing();
  if (!Open || !Open->is("(") || !Use.previous().isOneOf({"(", ","}) ||
      !Use.next().isOneOf({")", ","}))
    return nullptr;
  const Token *Less = findOpeningAngle(Open->previous());
  const Token &Name = Less ? Less->previous() : Open->previous();
  return Name.isIdentifier() && !isStatementKeyword(Name) ? &Name : nullptr;
}

/// Whether the variable \p Name is set only in `if`s that have no `else`, and
/// then goes to a function that shuffles.
static bool isShuffledUnset(const Token &Name, const Function &F,
                            const RuleContext &Ctx) {
  ArrayRef<const Token *> Uses = Ctx.file().uses(Name.Text);
  SmallVector<const Token *> Stores;
  for (const auto *Use = llvm::upper_bound(Uses, &Name);
       Use != Uses.end() && *Use < F.Last; ++Use) {
    if ((*Use)->next().is("=")) {
      Stores.push_back(*Use);
      continue;
    }
    const Token *Callee = calleeOf(**Use);
    if (!Callee || Stores.empty() || !wrapsShuffle(*Callee, Ctx.unit()))
      return false;
    warp::ControlFlow Flow = warp::findControlFlow(contentsOf(*F.Body));
    return llvm::all_of(Stores, [&](const Token *Store) {
      return llvm::any_of(Flow.Choices, [&](const warp::Choice &C) {
        return C.Else.empty() && holds(C.Then, *Store) && !holds(C.Then, **Use);
      });
    });
  }
  return false;
}

static bool isShared(const Token &Name) {
  const Token *T = &Name;
  while (!T->isEnd() && !T->isOneOf({";", "{", "}", "__shared__"}))
    --T;
  return T->is("__shared__");
}

static void check(RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  for (const Function &F : File.outline().Functions) {
    if (!F.Body || !F.Body->partner() ||
        Ctx.unit().spaceOf(F) == ExecutionSpace::Host)
      continue;
    for (const Token &T : contentsOf(*F.Body))
      if (T.isIdentifier() && T.next().isOneOf({";", ","}) && T.enclosing() &&
          T.enclosing()->is("{") && isDeclaration(T, File) &&
          isShuffledUnset(T, F, Ctx) && !isShared(T))
        Ctx.rewrite(T.Range,
                    "Clang assumes that '" + T.Text +
                        "' is set in every lane that passes it on",
                    Fix().insert(T.Range.End, Ctx.target().IsPortable
                                                  ? " " + portable::ifAmd("{}")
                                                  : "{}"));
  }
}

extern const Rule WarpUnsetOperand{
    .Id = "warp-unset-operand",
    .Summary =
        "Initialises a value that one lane sets and a helper of yours shuffles",
    .Documentation = R"(
One lane computes a value, and all lanes pass the variable to a broadcast. nvcc
compiles that as meant. Clang takes it that no unset value is ever passed to a
function, and so lets every lane into the `if`. The shuffles themselves are
exempt, but a function of your own around one is not.

```cuda
int first;    // before
int first{};  // after
if (lane == leader) first = atomicAdd(counter, n);
first = broadcast(first, leader);
```

The rule sees functions that shuffle in their own bodies.
)",
    .Check = check,
};

} // namespace hipshift::rules
