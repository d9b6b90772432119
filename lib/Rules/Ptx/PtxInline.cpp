//===- PtxInline.cpp - Inline PTX that has a C++ equivalent ---------------===//

#include "Rules/Ptx/Detail/AsmUses.h"
#include "Rules/Ptx/Detail/Placement.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::rules {

/// Whether one #ifdef can serve both.
static bool continues(const PtxSite &Run, const PtxSite &Next) {
  return &Run.Tokens.back().next(2) == Next.Tokens.begin() &&
         standsInBlock(Run.Tokens) && canUseDirectives(Run.Tokens) &&
         canUseDirectives(Next.Tokens) && Run.Code.Caveats.empty() &&
         Next.Code.Caveats.empty();
}

static std::vector<PtxSite> joinRuns(std::vector<PtxSite> Sites) {
  std::vector<PtxSite> Runs;
  for (PtxSite &Site : Sites) {
    if (!Site.Obstacle.empty())
      continue;
    if (Runs.empty() || !continues(Runs.back(), Site)) {
      Runs.push_back(std::move(Site));
      continue;
    }
    PtxSite &Run = Runs.back();
    Run.Tokens = tokensFrom(Run.Tokens.front(), Site.Tokens.back());
    if (Run.Code.NeedsBlock || !Run.Code.Exports.empty())
      Run.Code = {.Lines = spellStatements(Run.Code)};
    llvm::append_range(Run.Code.Lines, spellStatements(Site.Code));
    Run.Includes.merge(Site.Includes);
  }
  return Runs;
}

static void check(RuleContext &Ctx) {
  for (const PtxSite &Site : joinRuns(translatePtx(Ctx))) {
    Fix Remedy = placeBeside(Site.Tokens, Site.Code, Ctx.file());
    // Every ptx header includes ptx.h, so the site's own are enough.
    Remedy.Includes.assign(Site.Includes.begin(), Site.Includes.end());
    Span Keyword = Site.Tokens.front().Range;
    if (Site.Code.Caveats.empty())
      Ctx.rewrite(Keyword, "only NVIDIA can assemble PTX", std::move(Remedy));
    else
      Ctx.warn(Keyword, llvm::join(Site.Code.Caveats, "; "), std::move(Remedy));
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
