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
Warpgroup and sparse matrix instructions, bulk copies and clusters drive hardware
that AMD lacks or lays out differently, so the algorithm around them has to change.
A file gets one finding for each of them, which names what AMD offers. A statement
whose text is not known is reported too. In a macro or inline function that no kernel uses,
`ptx-inline` warns instead, and only a later call fails to compile.

Put the replacement beside the original, and the finding goes away:

```cuda
#ifdef __HIP_PLATFORM_AMD__
  rocwmma::mma_sync(sum, a, b, sum);
#else
  asm("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 ...");
#endif
```
)md",
    .Check = check,
};

} // namespace hipshift::rules
