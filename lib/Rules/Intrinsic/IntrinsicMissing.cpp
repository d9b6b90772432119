//===- IntrinsicMissing.cpp - Intrinsics that HIP lacks -------------------===//

#include "RuleKit/PortableEdits.h"
#include "RuleKit/VendorCalls.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  for (auto [Use, Row] : intrinsicUses(Ctx, Intrinsic::Kind::Missing))
    Ctx.rewrite(Use->Range, *explainIntrinsic(Use->Text),
                callHelper(*Use, Row->Target));
  // No alias: it would rename the function in a later ROCm that has it.
  for (auto [Use, Row] : intrinsicUses(Ctx, Intrinsic::Kind::Renamed))
    Ctx.rewrite(Use->Range, *explainIntrinsic(Use->Text),
                replaceOnAmd(Use->Range, Row->Target, Ctx));
}

extern const Rule IntrinsicMissing{
    .Id = "intrinsic-missing",
    .Summary = "Replaces intrinsics that HIP lacks with exact equivalents",
    .Documentation = R"(
HIP has none of CUDA's SIMD, DPX, dot-product, directed-rounding, cache-hinted or
block-scoped functions, and lacks many for half and bfloat16. Each becomes HIP's
own equivalent if there is one, or else a helper of the same name without its
underscores. On NVIDIA a helper is the original intrinsic.

```cuda
sum = __dp4a(a, b, sum);          // before
sum = hipshift::dp4a(a, b, sum);  // after
```

A `__pipeline_memcpy_async` is a plain copy on AMD.

The FP8 types go the same way. HIP's own E4M3 and E5M2 cannot be used in a gfx942
kernel, and that GPU's FNUZ types give the same bits another value.
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
