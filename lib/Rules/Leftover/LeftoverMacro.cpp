//===- LeftoverMacro.cpp - __CUDA_ARCH__ in HIP code ----------------------===//

#include "RuleKit/Conditions.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  for (const Branch &B : File.directives().Branches) {
    const Token *Use = llvm::find_if(
        B.Arguments, [](const Token &T) { return T.is("__CUDA_ARCH__"); });
    if (Use == B.Arguments.end() || !Ctx.isPorted(*Use) ||
        isInHipAwareTest(*Use, File))
      continue;
    // PTX shows that the branch is meant for NVIDIA alone.
    if (llvm::none_of(File.tokensIn(B.Body), [](const Token &T) {
          return T.isOneOf({"asm", "__asm__"});
        }))
      Ctx.warn(Use->Range,
               "AMD never defines '__CUDA_ARCH__', so its device code takes "
               "the host's branch; test '__HIP_DEVICE_COMPILE__' too");
  }
}

extern const Rule LeftoverMacro{
    .Id = "leftover-macro",
    .Summary = "Finds tests of __CUDA_ARCH__ in HIP code",
    .Documentation = R"(
AMD's compiler leaves `__CUDA_ARCH__` undefined, so a test of it quietly selects
the branch for the host, or for the oldest GPUs.

```cuda
#ifdef __CUDA_ARCH__                                           // wrong on AMD
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)  // right
```

A conditional that also tests one of HIP's macros, or that guards PTX, is left
alone. Only `check` runs this rule.
)",
    .Check = check,
    .ChecksPortedCode = true,
    .OnlyLints = true,
};

} // namespace hipshift::rules
