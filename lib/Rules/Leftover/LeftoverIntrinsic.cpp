//===- LeftoverIntrinsic.cpp - Warp intrinsics that HIP lacks -------------===//

#include "RuleKit/WarpHelpers.h"

namespace hipshift::rules {

/// ROCm 7 has all but the last.
constexpr StringLiteral Intrinsics[] = {
    "__reduce_add_sync", "__reduce_and_sync", "__reduce_max_sync",
    "__reduce_min_sync", "__reduce_or_sync",  "__reduce_xor_sync",
    "__syncwarp",        "__uni_sync"};

static bool isBehindVersionTest(const Token &T, const SyntaxFile &File) {
  for (const Branch *B = File.branchOf(T); B; B = File.branchOf(*B->Name))
    if (llvm::any_of(B->Arguments, [](const Token &Word) {
          return Word.Text.contains("VERSION");
        }))
      return true;
  return false;
}

static void check(RuleContext &Ctx) {
  bool HasRocm7 = Ctx.target().Rocm.getMajor() >= 7;
  for (StringRef Name :
       HasRocm7 ? ArrayRef(Intrinsics).take_back() : ArrayRef(Intrinsics))
    for (const Token *Use : Ctx.file().uses(Name)) {
      if (!Ctx.isPorted(*Use) || !warp::isCode(*Use, Ctx.file()) ||
          !Ctx.isVendorName(*Use) || !Ctx.unit().macros(Name).empty() ||
          isBehindVersionTest(*Use, Ctx.file()))
        continue;
      Ctx.error(Use->Range,
                "ROCm " + Ctx.target().Rocm.getAsString() + " has no '" + Name +
                    "'; use 'hipshift::" + Name.ltrim('_') +
                    "', which covers 32 lanes",
                warp::callHelper(*Use));
    }
}

extern const Rule LeftoverIntrinsic{
    .Id = "leftover-intrinsic",
    .Summary = "Finds warp intrinsics in HIP code that its ROCm lacks",
    .Documentation = R"(
HIP has `__syncwarp` and the `__reduce_*_sync` functions only from ROCm 7 on, and
no `__uni_sync`. The fix calls the helper with CUDA's meaning. It is unsafe
because the helper covers 32 lanes, and the code around it may count 64.

```cuda
__syncwarp();          // before
hipshift::syncwarp();  // after
```

Only `check` runs this rule.
)",
    .Check = check,
    .ChecksPortedCode = true,
    .OnlyLints = true,
};

} // namespace hipshift::rules
