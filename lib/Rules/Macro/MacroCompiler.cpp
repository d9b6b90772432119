//===- MacroCompiler.cpp - Tests of nvcc's own macros ---------------------===//

#include "RuleKit/Conditions.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  constexpr std::pair<StringLiteral, StringLiteral> Counterparts[] = {
      {"__CUDACC__", "__HIPCC__"},
      {"__NVCC__", "__HIPCC__"},
      {"__CUDACC_EXTENDED_LAMBDA__", "__HIPCC__"},
      {"__CUDACC_RELAXED_CONSTEXPR__", "__HIPCC__"},
      {"__CUDACC_RTC__", "__HIPCC_RTC__"},
      {"__CUDACC_RDC__", "__CLANG_RDC__"},
  };
  for (auto [Cuda, Hip] : Counterparts)
    for (const Token *Use : Ctx.file().uses(Cuda)) {
      const Directive *In = Ctx.file().directiveOf(*Use);
      if (!In || isInHipAwareTest(*Use, Ctx.file()) ||
          mentions(In->Arguments, Hip))
        continue;
      std::string Message =
          ("HIP's compiler does not define '" + Cuda + "'").str();
      if (std::optional<DefinedTest> Test = definedTestAt(*Use, Ctx.file())) {
        // `#ifndef __CUDACC__`, `#define __CUDACC__` is meant for an editor.
        if (!In->end().next(2).is("define") || !In->end().next(3).is(Cuda))
          Ctx.rewrite(Use->Range, Message, acceptAlso(*Test, Hip));
      } else if (In->Name->isOneOf({"if", "elif"})) {
        Ctx.rewrite(Use->Range, Message,
                    Fix().wrap(*Use, "(", " || defined(" + Hip + "))"));
      }
    }
}

extern const Rule MacroCompiler{
    .Id = "macro-compiler",
    .Summary = "Makes tests for nvcc hold under HIP's compiler too",
    .Documentation = R"(
Code under `__CUDACC__` or `__NVCC__` is meant for any GPU compiler, and would
silently vanish under HIP's. `__CUDACC_RTC__`, `__CUDACC_RDC__` and the macros of
nvcc's lambda and constexpr options are treated alike.

```cuda
#ifdef __CUDACC__                              // before
#if defined(__CUDACC__) || defined(__HIPCC__)  // after
```

A conditional that already tests a HIP macro stays as it is.
)",
    .Check = check,
};

} // namespace hipshift::rules
