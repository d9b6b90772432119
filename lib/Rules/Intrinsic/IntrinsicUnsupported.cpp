//===- IntrinsicUnsupported.cpp - Intrinsics with no counterpart ----------===//

#include "RuleKit/VendorCalls.h"

namespace hipshift::rules {

/// A name such as `any` is not reserved, and may come from a header that we
/// lack. CUDA's takes only numbers, and only in device code.
static bool isSurelyCudas(RuleContext &Ctx, const Token &Name) {
  if (Name.Text.starts_with("__"))
    return true;
  std::optional<Call> C = parseCall(Name);
  if (!C || C->Arguments.empty() || mayRunOnHost(Ctx, Name))
    return false;
  return Ctx.facts()
      .type(C->Arguments[0])
      .ever(std::mem_fn(&TypeFact::isNumber));
}

static void check(RuleContext &Ctx) {
  for (auto [Use, Row] : intrinsicUses(Ctx, Intrinsic::Kind::Unsupported))
    if (isSurelyCudas(Ctx, *Use))
      Ctx.error(Use->Range, *explainIntrinsic(Use->Text));
}

extern const Rule IntrinsicUnsupported{
    .Id = "intrinsic-unsupported",
    .Summary = "Reports intrinsics that AMD GPUs have nothing like",
    .Documentation = R"(
Some intrinsics expose hardware that only NVIDIA has: clusters of blocks, a
separate constant address space, performance counters. The finding
says what to use instead.

```cuda
__cluster_barrier_wait();  // error: exchange the data through global memory
```
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
