//===- MacroVersion.cpp - The Toolkit's version macros --------------------===//

#include "RuleKit/Conditions.h"

namespace hipshift::rules {

/// Whether the test only asks if the Toolkit's header has been included, as
/// opposed to `defined(CUDA_VERSION) && CUDA_VERSION >= 11000`.
static bool onlyTestsPresence(const DefinedTest &Test) {
  return llvm::count_if(Test.In->Arguments, [&](const Token &T) {
           return T.is(Test.Macro->Text);
         }) == 1;
}

static void check(RuleContext &Ctx) {
  constexpr StringLiteral ApiGuard = "HIP_INCLUDE_HIP_HIP_RUNTIME_API_H";
  for (StringRef Name :
       {"CUDA_VERSION", "CUDART_VERSION", "__CUDACC_VER_MAJOR__",
        "__CUDACC_VER_MINOR__", "__CUDACC_VER_BUILD__"})
    for (const Token *Use : Ctx.vendorUses(Name)) {
      if (isInHipAwareTest(*Use, Ctx.file()) || Use->previous().is("undef"))
        continue;
      std::string Message = ("HIP does not define '" + Name + "'").str();
      std::optional<DefinedTest> Test = definedTestAt(*Use, Ctx.file());
      // On NVIDIA the stand-in is defined even where the real macro is not.
      if (!Test || Name.starts_with("__") ||
          (!Ctx.target().IsPortable && !onlyTestsPresence(*Test)))
        Ctx.rewrite(Use->Range, Message,
                    Fix()
                        .replace(*Use, "HIPSHIFT_" + Name.trim('_'))
                        .include("hipshift/version.h"));
      else if (!mentions(Test->In->Arguments, ApiGuard))
        Ctx.rewrite(Use->Range, Message, acceptAlso(*Test, ApiGuard));
    }

  if (Ctx.file().uses("CUDA_VERSION").empty() &&
      Ctx.file().uses("CUDART_VERSION").empty())
    return;
  for (const Conditional &C : Ctx.file().directives().Conditionals) {
    const Branch &Only = Ctx.file().directives().Branches[C.Branches.front()];
    if (C.Branches.size() == 1 && !C.KnowsHip &&
        passes(Only, {}, Ctx) == false &&
        passes(Only, {.Toolkit = 99000}, Ctx) != false)
      Ctx.warn(spanOf(Only.Arguments),
               "AMD takes the branches of CUDA 12.8, so it skips this "
               "code; add a branch for it, or set HIPSHIFT_TOOLKIT_LEVEL");
  }
}

extern const Rule MacroVersion{
    .Id = "macro-version",
    .Summary = "Keeps the code that is under a test of CUDA's version",
    .Documentation = R"(
HIP defines none of `CUDA_VERSION`, `CUDART_VERSION` and `__CUDACC_VER_MAJOR__`,
so every test would find the oldest Toolkit. Their stand-ins have the real value
on NVIDIA, and `HIPSHIFT_TOOLKIT_LEVEL` on AMD. That is 12080 unless the build
sets it.

```cuda
#if CUDART_VERSION >= 11020           // before
#if HIPSHIFT_CUDART_VERSION >= 11020  // after
```

Code that only a newer Toolkit would get, with no alternative, has a warning.
See also `macro-fallback`.
)",
    .Check = check,
};

} // namespace hipshift::rules
