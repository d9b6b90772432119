//===- IntrinsicUnsupported.cpp - Intrinsics with no counterpart ----------===//

#include "Rules/Common/FunctionSites.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  for (auto [Use, Row] : intrinsicUses(Ctx, Intrinsic::Kind::Unsupported))
    if (Use->Text.starts_with("__") || !mayRunOnHost(Ctx, *Use))
      Ctx.error(Use->Range, *explainIntrinsic(Use->Text));
}

extern const Rule IntrinsicUnsupported{
    .Id = "intrinsic-unsupported",
    .Summary = "Reports intrinsics that AMD GPUs have nothing like",
    .Documentation = R"(
Some intrinsics expose hardware that only NVIDIA has: clusters of blocks, named
barriers, a separate constant address space, performance counters. The finding
says what to use instead.

```cuda
__barrier_sync(1);  // error: a block has one barrier, for all its threads
```
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
