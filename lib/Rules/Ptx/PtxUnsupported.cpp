//===- PtxUnsupported.cpp - Inline PTX that needs a person ----------------===//

#include "Rules/Ptx/Detail/AsmUses.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  for (const TranslatedAsm &Translated : translatePtx(Ctx))
    if (!Translated.Obstacle.empty())
      Ctx.error(Translated.Tokens.front().Range, Translated.Obstacle);
}

extern const Rule PtxUnsupported{
    .Id = "ptx-unsupported",
    .Summary = "Reports inline PTX that cannot be translated",
    .Documentation = R"md(
Tensor-core, bulk-copy, cluster and `mbarrier` instructions drive hardware that
AMD lacks or lays out differently, so the algorithm around them has to change.
The finding names the instruction and what AMD offers. A statement whose text is
not known is reported too.

Put the replacement beside the original, and the finding goes away:

```cuda
#ifdef __HIP_PLATFORM_AMD__
  rocwmma::mma_sync(sum, a, b, sum);
#else
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 ...");
#endif
```
)md",
    .Check = check,
};

} // namespace hipshift::rules
