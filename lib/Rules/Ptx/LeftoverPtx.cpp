//===- LeftoverPtx.cpp - Inline PTX in HIP code ---------------------------===//

#include "Rules/Ptx/Detail/AsmUses.h"
#include "Rules/Ptx/Detail/Placement.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  auto HasHipUse = [&](StringRef Keyword) {
    return llvm::any_of(File.uses(Keyword),
                        [&](const Token *Use) { return Ctx.isPorted(*Use); });
  };
  if (!HasHipUse("asm") && !HasHipUse("__asm__") && !HasHipUse("__asm"))
    return;
  for (const TranslatedAsm &Translated : translatePtx(Ctx)) {
    const Token &Keyword = Translated.Tokens.front();
    if (!Ctx.isPorted(Keyword))
      continue;
    if (!Translated.Obstacle.empty()) {
      Ctx.error(Keyword.Range, Translated.Obstacle);
      continue;
    }
    Fix Remedy = placeBeside(Translated.Tokens, Translated.Code, File);
    Remedy.Includes.assign(Translated.Includes.begin(),
                           Translated.Includes.end());
    Ctx.error(Keyword.Range,
              "only NVIDIA can assemble PTX; give AMD a branch of its own",
              std::move(Remedy));
  }
}

extern const Rule LeftoverPtx{
    .Id = "leftover-ptx",
    .Summary = "Finds inline PTX that AMD's compiler would meet in HIP code",
    .Documentation = R"(
Inline PTX passes the compiler's front end and fails in AMD's assembler. The fix
is that of `ptx-inline`. It is unsafe because the translation counts 32 lanes,
and the code around it may count 64. Only `check` runs this rule.
)",
    .Check = check,
    .ChecksPortedCode = true,
    .OnlyLints = true,
};

} // namespace hipshift::rules
