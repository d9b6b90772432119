//===- LaunchBounds.cpp - The second launch bound -------------------------===//

#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

/// HIP's `__launch_bounds__` is a macro that counts its arguments' commas.
static void protectCommas(const Call &Bounds, Fix &Remedy) {
  for (TokenRange Argument : Bounds.Arguments)
    for (const Token &T : Argument)
      if (T.is(",") && T.enclosing() == Bounds.Open) {
        Remedy.wrap(Argument, "(", ")");
        break;
      }
}

static void check(RuleContext &Ctx) {
  for (const Token *Use : Ctx.vendorUses("__launch_bounds__")) {
    std::optional<Call> Bounds = parseCall(*Use);
    if (!Bounds)
      continue;
    Fix Remedy;
    protectCommas(*Bounds, Remedy);
    size_t Count = Bounds->Arguments.size();
    // One block is always resident, and so is one wavefront.
    bool IsOne = Count == 2 && Bounds->Arguments[1].size() == 1 &&
                 Bounds->Arguments[1][0].is("1");
    if (Count >= 2 && !IsOne)
      Remedy.replace(*Use, "HIPSHIFT_LAUNCH_BOUNDS")
          .include("hipshift/launch_bounds.h");
    if (!Remedy.Edits.empty())
      Ctx.rewrite(Use->Range, "HIP reads these launch bounds differently",
                  Remedy);
  }
}

extern const Rule LaunchBounds{
    .Id = "launch-bounds",
    .Summary = "Converts the second launch bound from blocks to wavefronts",
    .Documentation = R"(
The second argument of `__launch_bounds__` is resident blocks per multiprocessor
in CUDA, and wavefronts per SIMD in HIP. Left alone it gives the kernel the wrong
register budget. The macro converts it for each target, drops a cluster size, and
is the original on NVIDIA.

```cuda
__global__ void __launch_bounds__(64, 16) k();       // before
__global__ void HIPSHIFT_LAUNCH_BOUNDS(64, 16) k();  // after: 4 on gfx942
```
)",
    .Check = check,
};

} // namespace hipshift::rules
