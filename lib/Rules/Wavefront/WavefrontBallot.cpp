//===- WavefrontBallot.cpp - A 64-bit ballot in 32 bits -------------------===//

#include "Rules/Wavefront/Detail/LaneMasks.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  llvm::SmallPtrSet<const Token *, 8> Reported;
  RoutineHints Hints(Ctx);
  for (const LaneMask &Mask : findLaneMasks(Ctx)) {
    std::optional<LostLanes> Loss = findNarrowing(Mask, Hints, Ctx);
    if (Loss && Reported.insert(Loss->At).second)
      Ctx.error(Loss->At->Range,
                "'" + Mask.Origin->Text + "' gives 64 bits and " +
                    Loss->Problem +
                    ", so lanes 32 to 63 are lost; use 64 bits throughout",
                Loss->Remedy);
  }
}

extern const Rule WavefrontBallot{
    .Id = "wavefront-ballot",
    .Summary = "Finds HIP code that cuts a 64-bit ballot down to 32 bits",
    .Documentation = R"(
HIP's ballots, matches and lane masks have one bit for each lane of the wavefront.
A 32-bit variable, cast, parameter or return type drops lanes 32 to 63 without a
word from the compiler, and so do `__popc`, `__ffs`, `__clz` and `__brev`.

```cuda
unsigned votes = __ballot(v > 0);            // wrong on 64 lanes
int count = __popc(votes);

unsigned long long votes = __ballot(v > 0);  // right
int count = __popcll(votes);
```

The unsafe fix widens the variable or the function. A function that shifts by 32
or tests the wavefront's width is left alone. Only `check` runs this rule.
)",
    .Check = check,
    .ChecksPortedCode = true,
    .UncoversMore = true,
    .OnlyLints = true,
};

} // namespace hipshift::rules
