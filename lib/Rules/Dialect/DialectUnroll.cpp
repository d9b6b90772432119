//===- DialectUnroll.cpp - An unroll pragma with no loop ------------------===//

#include "RuleKit/Removal.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  for (const Token *Use : Ctx.file().uses("unroll")) {
    if (!Use->previous().is("pragma") || !Use->InDirective)
      continue;
    const Directive &Pragma = *Ctx.file().directiveOf(*Use);
    const Token &Next = Pragma.end().next();
    // A macro or another directive may supply the loop.
    bool MayBeLoop =
        Next.InDirective || Next.isOneOf({"for", "while", "do", "["}) ||
        (Next.isIdentifier() &&
         (!Ctx.unit().macros(Next.Text).empty() ||
          (Next.next().is("(") && !Next.next().afterGroup().is(";") &&
           !Next.isOneOf({"if", "switch"}))));
    if (!MayBeLoop)
      Ctx.rewrite(Use->Range,
                  "only nvcc accepts '#pragma unroll' where no loop follows",
                  removeWords({&Pragma.hash(), &Pragma.end()}, Ctx.file()));
  }
}

extern const Rule DialectUnroll{
    .Id = "dialect-unroll",
    .Summary = "Removes an unroll pragma that no loop follows",
    .Documentation = R"(
nvcc ignores a `#pragma unroll` that stands before anything but a loop. Clang
rejects it, so it is removed.
)",
    .Check = check,
};

} // namespace hipshift::rules
