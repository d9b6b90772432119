//===- WarpCollective.cpp - Votes, matches, reductions and barriers -------===//

#include "RuleKit/WarpHelpers.h"

namespace hipshift::rules {

constexpr StringLiteral Intrinsics[] = {
    "__activemask",      "__all",
    "__all_sync",        "__any",
    "__any_sync",        "__ballot",
    "__ballot_sync",     "__match_all_sync",
    "__match_any_sync",  "__reduce_add_sync",
    "__reduce_and_sync", "__reduce_max_sync",
    "__reduce_min_sync", "__reduce_or_sync",
    "__reduce_xor_sync", "__syncwarp",
    "__uni_sync"};

/// Macros that paste an intrinsic's name: `__reduce_##op##_sync`,
/// `__##op##_sync`.
static void checkPastedNames(RuleContext &Ctx) {
  for (const Token *Suffix : Ctx.file().uses("_sync")) {
    const Token &Prefix = Suffix->previous(4);
    if (!Suffix->previous().is("##") || !Prefix.next().is("##") ||
        !Prefix.isOneOf({"__", "__match_", "__reduce_"}))
      continue;
    Fix Remedy = warp::callHelper(Prefix);
    if (Prefix.is("__"))
      Remedy.remove(Prefix.next().Range);
    Ctx.rewrite(Prefix.Range, "this intrinsic assumes a warp of 32 lanes",
                Remedy);
  }
}

static void check(RuleContext &Ctx) {
  for (StringRef Name : Intrinsics)
    for (const Token *Use : Ctx.vendorUses(Name))
      if (warp::isCode(*Use, Ctx.file()))
        Ctx.rewrite(Use->Range, "'" + Name + "' assumes a warp of 32 lanes",
                    warp::callHelper(*Use));
  checkPastedNames(Ctx);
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
