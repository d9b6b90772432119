//===- MacroGuard.cpp - Tests of the Toolkit's include guards -------------===//

#include "RuleKit/Conditions.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  for (const Directive &D : Ctx.file().directives().All) {
    if (!D.Name->Text.starts_with("if") && !D.Name->Text.starts_with("elif"))
      continue;
    for (const Token &T : D.Arguments) {
      StringRef Guard = hipGuardFor(T.Text).value_or("");
      // A header of the project's may happen to use the same guard.
      if (Guard.empty() || !Ctx.unit().macros(T.Text).empty() ||
          mentions(D.Arguments, Guard) || isInHipAwareTest(T, Ctx.file()))
        continue;
      if (std::optional<DefinedTest> Test = definedTestAt(T, Ctx.file()))
        Ctx.rewrite(T.Range, "HIP's headers do not define '" + T.Text + "'",
                    Ctx.target().IsPortable ? acceptAlso(*Test, Guard)
                                            : Fix().replace(T, Guard));
    }
  }
}

extern const Rule MacroGuard{
    .Id = "macro-guard",
    .Summary = "Keeps tests of whether a Toolkit header has been included",
    .Documentation = R"(
Helper headers often offer code only if a Toolkit header came first, by testing
its include guard: `__DRIVER_TYPES_H__`, `__CUDA_RUNTIME_H__`, `CUBLAS_API_H_`
and so on. The test moves to the guard of the header that takes its place.

```cuda
#ifdef __DRIVER_TYPES_H__                 // before
#ifdef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H  // after
```

HIP declares the driver API and the runtime API in one header, so a test for
either holds once that is included.
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
