//===- PtxInline.cpp - Inline PTX that has a C++ equivalent ---------------===//

#include "Rules/Ptx/Detail/AsmUses.h"
#include "Rules/Ptx/Detail/Placement.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::rules {

/// Whether \p Next directly follows \p Run, so that one #ifdef encloses both.
static bool continues(const TranslatedAsm &Run, const TranslatedAsm &Next) {
  return &Run.Tokens.back().next(2) == Next.Tokens.begin() &&
         standsInBlock(Run.Tokens) && canUseDirectives(Run.Tokens) &&
         canUseDirectives(Next.Tokens) && Run.Code.Caveats.empty() &&
         Next.Code.Caveats.empty();
}

static std::vector<TranslatedAsm>
joinRuns(std::vector<TranslatedAsm> Translations) {
  std::vector<TranslatedAsm> Runs;
  for (TranslatedAsm &Translated : Translations) {
    if (!Translated.Obstacle.empty())
      continue;
    if (Runs.empty() || !continues(Runs.back(), Translated)) {
      Runs.push_back(std::move(Translated));
      continue;
    }
    TranslatedAsm &Run = Runs.back();
    Run.Tokens = tokensFrom(Run.Tokens.front(), Translated.Tokens.back());
    if (Run.Code.NeedsBlock || !Run.Code.Exports.empty())
      Run.Code = {.Lines = spellStatements(Run.Code)};
    llvm::append_range(Run.Code.Lines, spellStatements(Translated.Code));
    Run.Includes.merge(Translated.Includes);
  }
  return Runs;
}

static void check(RuleContext &Ctx) {
  for (const TranslatedAsm &Translated : joinRuns(translatePtx(Ctx))) {
    Fix Remedy = placeBeside(Translated.Tokens, Translated.Code, Ctx.file());
    // Every ptx header includes ptx.h, so the statement's own are enough.
    Remedy.Includes.assign(Translated.Includes.begin(),
                           Translated.Includes.end());
    Span Keyword = Translated.Tokens.front().Range;
    if (Translated.Code.Caveats.empty())
      Ctx.rewrite(Keyword, "only NVIDIA can assemble PTX", std::move(Remedy));
    else
      Ctx.warn(Keyword, llvm::join(Translated.Code.Caveats, "; "),
               std::move(Remedy));
  }
}

extern const Rule PtxInline{
    .Id = "ptx-inline",
    .Summary = "Translates inline PTX to C++ for AMD",
    .Documentation = R"md(
Each instruction becomes a call with PTX's meaning, down to clamped shifts,
rounding and the carry flag. NVIDIA keeps the original statement.

```cuda
#ifdef __HIP_PLATFORM_AMD__
  field = hipshift::ptx::bfe<uint32_t>(word, start, length);
#else
  asm("bfe.u32 %0, %1, %2, %3;" : "=r"(field) : "r"(word), "r"(start), "r"(length));
#endif
```

In a macro's body or arguments, `HIPSHIFT_PTX((translation), original)` makes the
same choice. Approximate instructions are as accurate as PTX requires, but not
equal bit for bit. `%smid`, `%warpid` and `%globaltimer` get a warning.
docs/ptx.md lists the instructions.
)md",
    .Check = check,
    .RunsLast = true,
};

} // namespace hipshift::rules
