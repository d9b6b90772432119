//===- ProjectUnparsed.cpp - Files that Clang could not parse -------------===//

#include "Facts/Records/Rejections.h"
#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  const Token *First = llvm::find_if(
      Ctx.file().tokens(), [&](const Token &T) { return Ctx.isOpen(T); });
  if (First != Ctx.file().tokens().end())
    for (const auto &[Where, Failure] : Ctx.facts().seen<ParseFailure>())
      Ctx.warn(First->Range, "types were not checked here (" + Failure.Reason +
                                 "); check the result with '--compile'");
}

extern const Rule ProjectUnparsed{
    .Id = "project-unparsed",
    .Summary = "Reports a file whose parse failed or passed a limit",
    .Documentation = R"(
Without a parse, the file and its headers are translated from their tokens. Calls
take the helpers that suit every type. What only types reveal, such as braces that
narrow, can be left for the compiler to reject, and a class's layout is not
checked.

The limits are in [speed.md](speed.md#limits).
)",
    .Check = check,
};

} // namespace hipshift::rules
