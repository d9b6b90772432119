//===- OwnHead.cpp - A function's head, without what precedes it ----------===//

#include "Syntax/OwnHead.h"

namespace hipshift {

/// Whether \p Last is a `;` or a `}`, or ends a macro's use that ends in one.
static bool endsDeclaration(const Token &Last, const TranslationUnit &Unit,
                            unsigned Depth) {
  constexpr unsigned DeepestNesting = 4;
  if (Last.isOneOf({";", "}"}))
    return true;
  const Token *Open = Last.is(")") ? Last.partner() : nullptr;
  const Token &Name = Open ? Open->previous() : Last;
  if (!Name.isIdentifier() || Depth == DeepestNesting)
    return false;
  const auto Ends = [&](const Token &T) {
    return endsDeclaration(T, Unit, Depth + 1);
  };
  return llvm::any_of(Unit.macros(Name.Text), [&](const auto &Visible) {
    const Macro &M = *Visible.Definition;
    if (M.Body.empty())
      return false;
    // A list such as `FOR_EACH_TYPE(DEFINE_KERNEL)` calls its argument.
    const Token *Call = M.Body.back().partner();
    if (Open && Call && Call->is("(") && M.hasParameter(Call->previous().Text))
      return llvm::any_of(contentsOf(*Open), Ends);
    return Ends(M.Body.back());
  });
}

TokenRange ownHead(const Function &F, const TranslationUnit &Unit) {
  const Token *First = F.Head.begin();
  for (const Token *T = First; T < F.Name; T = &T->afterGroup())
    if (const Token &Last = T->afterGroup().previous();
        !T->InDirective && !T->is("{") && !Last.next().is("(") &&
        endsDeclaration(Last, Unit, 0))
      First = &Last.next();
  return {First, F.Head.end()};
}

} // namespace hipshift
