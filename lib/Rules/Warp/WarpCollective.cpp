//===- WarpCollective.cpp - Votes, matches, reductions and barriers -------===//

#include "Mappings/Intrinsics.h"
#include "RuleKit/WarpHelpers.h"
#include "RuleKit/WarpWidths.h"

namespace hipshift::rules {

static void checkUse(const Token &Name, RuleContext &Ctx) {
  if (warp::keepsWavefront(Name, Ctx))
    return warp::keepWide(Name, Ctx);
  // A shim's barrier serves for any width.
  if (Ctx.isVendorName(Name) ||
      (!Name.is("__syncwarp") && warp::callsShim(Name, Ctx)))
    Ctx.rewrite(Name.Range, "'" + Name.Text + "' assumes a warp of 32 lanes",
                warp::callHelper(Name));
}

static void check(RuleContext &Ctx) {
  for (StringRef Name : warpCollectives())
    for (const Token *Use : Ctx.file().uses(Name))
      if (Ctx.isOpen(*Use) && warp::isCode(*Use, Ctx.file()))
        checkUse(*Use, Ctx);
}

extern const Rule WarpCollective{
    .Id = "warp-collective",
    .Summary =
        "Keeps votes, matches, reductions and __syncwarp within 32 lanes",
    .Documentation = R"(
HIP's votes cover the whole wavefront and return 64 bits, its matches compare
floats by value, and ROCm 6 has no warp reductions and no `__syncwarp`. Each
becomes the helper of the same name in `hipshift/warp.h`, which sees only the
caller's 32 lanes and honours the mask. So do the forms without a mask from
before CUDA 9.

```cuda
unsigned votes = __ballot_sync(mask, v > 0);          // before
unsigned votes = hipshift::ballot_sync(mask, v > 0);  // after
```

Under nvcc each helper is the original intrinsic.
)",
    .Check = check,
};

} // namespace hipshift::rules
