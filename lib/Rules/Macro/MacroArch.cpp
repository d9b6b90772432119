//===- MacroArch.cpp - __CUDA_ARCH__ --------------------------------------===//

#include "RuleKit/Conditions.h"

namespace hipshift::rules {

/// Whether the test is for code that makes up for what old GPUs lack.
static bool isForOldGpus(const Branch &B, const RuleContext &Ctx) {
  return passes(B, {.Arch = 100}, Ctx) != false;
}

static void warnIfSkipped(const Conditional &C, RuleContext &Ctx) {
  ArrayRef<Branch> All = Ctx.file().directives().Branches;
  const Branch &First = All[C.Branches.front()];
  auto TestsArch = [&](int Index) {
    return llvm::any_of(All[Index].Arguments, [](const Token &T) {
      return T.Text.starts_with("__CUDA_ARCH_");
    });
  };
  if (C.KnowsHip || llvm::none_of(C.Branches, TestsArch) ||
      llvm::any_of(C.Branches, [&](int Index) {
        const Branch &B = All[Index];
        return passes(B, {}, Ctx) != false ||
               passes(B, {.Arch = 0}, Ctx) != false || isForOldGpus(B, Ctx);
      }))
    return;
  Ctx.warn(spanOf(First.Arguments),
           "AMD takes the branches of compute capability 9.0, so it skips this "
           "code; add a "
           "branch for it, or set HIPSHIFT_ARCH_LEVEL");
}

static void check(RuleContext &Ctx) {
  for (const Token *Use : Ctx.vendorUses("__CUDA_ARCH__"))
    if (!isInHipAwareTest(*Use, Ctx.file()) && !Use->previous().is("undef"))
      Ctx.rewrite(
          Use->Range, "HIP's compiler does not define '__CUDA_ARCH__'",
          Fix().replace(*Use, "HIPSHIFT_CUDA_ARCH").include("hipshift/arch.h"));
  for (const Token *Use : Ctx.vendorUses("__CUDA_ARCH_LIST__"))
    if (!isInHipAwareTest(*Use, Ctx.file()))
      Ctx.warn(Use->Range, "HIP's compiler has nothing like "
                           "'__CUDA_ARCH_LIST__'; define it in the AMD build");
  for (const Conditional &C : Ctx.file().directives().Conditionals)
    warnIfSkipped(C, Ctx);
}

extern const Rule MacroArch{
    .Id = "macro-arch",
    .Summary = "Keeps the device code that is under __CUDA_ARCH__",
    .Documentation = R"(
HIP leaves `__CUDA_ARCH__` undefined, so the GPU would silently get the host's
branch, or none. `HIPSHIFT_CUDA_ARCH` is the real value under nvcc, and
`HIPSHIFT_ARCH_LEVEL` in AMD's device pass. That is 900 unless the build sets it.

```cuda
#if __CUDA_ARCH__ >= 700       // before
#if HIPSHIFT_CUDA_ARCH >= 700  // after
```

Code that only some other new GPU would get, with no alternative, has a warning.
See also `dialect-one-side` and `macro-fallback`.
)",
    .Check = check,
};

} // namespace hipshift::rules
