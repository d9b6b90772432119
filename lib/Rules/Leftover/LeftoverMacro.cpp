//===- LeftoverMacro.cpp - __CUDA_ARCH__ in HIP code ----------------------===//

#include "RuleKit/Conditions.h"

namespace hipshift::rules {

static bool isNvidias(const Token &T) {
  return T.isOneOf({"asm", "__asm__", "__trap", "__brkpt"}) ||
         T.Text.starts_with("__nv_");
}

/// Whether \p Body only sets a compiler's options.
static bool holdsOnlyPragmas(TokenRange Body) {
  return llvm::all_of(Body, std::mem_fn(&Token::InDirective)) &&
         llvm::any_of(Body, [](const Token &T) {
           return T.Text.contains_insensitive("pragma");
         });
}

/// Whether \p Use asks for a newer GPU, and the #else serves any older one.
static bool hasFallback(const Token &Use, const Branch &B,
                        const SyntaxFile &File) {
  const Token *Test =
      llvm::find_if(TokenRange(&Use, B.Arguments.end()), [](const Token &T) {
        return T.is("__CUDA_ARCH__") && T.next().isOneOf({">", ">="});
      });
  const Branch &Last =
      File.directives().Branches[File.conditionalOf(B).Branches.back()];
  const TokenRange Other = File.tokensIn(Last.Body);
  return Test != B.Arguments.end() && !Test->next(2).isOneOf({"0", "100"}) &&
         Last.Name->is("else") && !Other.empty() &&
         llvm::none_of(Other, [](const Token &T) {
           return T.Text.contains_insensitive("assert") ||
                  T.Text.contains_insensitive("trap") ||
                  T.isOneOf({"error", "abort", "printf"});
         });
}

/// Whether the test of \p B comes out on AMD as it does on a recent GPU.
static bool agreesWithNvidia(const Branch &B) {
  const auto Holds = [&](unsigned Arch) {
    return evaluateCondition(
        B,
        [&](const Token &Name) {
          return Name.is("__CUDA_ARCH__")
                     ? std::optional(Integer::fromInt(Arch))
                     : std::nullopt;
        },
        [&](StringRef Name) {
          return Name == "__CUDA_ARCH__" ? std::optional(Arch != 0)
                                         : std::nullopt;
        });
  };
  return Holds(0).has_value() && Holds(0) == Holds(EmulatedBuild().Arch);
}

/// Whether AMD is meant to take the branch that it does.
static bool isIntended(const Token &Use, const Branch &B,
                       const SyntaxFile &File) {
  const TokenRange Body = File.tokensIn(B.Body);
  const bool ListsCompilers = llvm::any_of(B.Arguments, [](const Token &T) {
    return T.Text.contains("NVHPC") || T.Text.contains("NVCOMPILER");
  });
  return ListsCompilers || agreesWithNvidia(B) ||
         llvm::any_of(Body, isNvidias) || holdsOnlyPragmas(Body) ||
         hasFallback(Use, B, File);
}

static void check(RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  for (const Branch &B : File.directives().Branches) {
    const Token *Use = llvm::find_if(
        B.Arguments, [](const Token &T) { return T.is("__CUDA_ARCH__"); });
    if (Use != B.Arguments.end() && Ctx.isPorted(*Use) &&
        !isInHipAwareTest(*Use, File) && !isIntended(*Use, B, File))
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

A conditional is left alone if it also tests one of HIP's macros, guards PTX or
pragmas, or has an `#else` that serves older GPUs. Only `check` runs this rule.
)",
    .Check = check,
    .ChecksPortedCode = true,
    .OnlyLints = true,
};

} // namespace hipshift::rules
