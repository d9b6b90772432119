//===- MacroFallback.cpp - Taking the branch that can be ported -----------===//

#include "RuleKit/Fallbacks.h"

namespace hipshift::rules {

static const Finding *firstError(const Branch &B, const RuleContext &Ctx) {
  const Finding *Found = llvm::find_if(Ctx.findings(), [&](const Finding &F) {
    return F.Level == Severity::Error && B.Body.contains(F.Range.Begin);
  });
  return Found == Ctx.findings().end() ? nullptr : Found;
}

/// What keeps \p B from being ported, as the end of a message, or nothing.
static std::string obstacleIn(const Branch &B, const RuleContext &Ctx) {
  const auto Describe = [&](Span Where, StringRef Rule) {
    return ("line " + Twine(Ctx.file().source().position(Where.Begin).Line) +
            " cannot be ported (" + Rule + ")")
        .str();
  };
  if (const Finding *Error = firstError(B, Ctx))
    return Describe(Error->Range, Error->Source->Id);
  // Outside a function, a branch only defines what others may call.
  const Token *Call = Ctx.file().functionOf(*B.Name)
                          ? findUnportablePtx(B, Ctx.file(), Ctx)
                          : nullptr;
  return Call && Call->isIdentifier() ? Describe(Call->Range, "ptx-unsupported")
                                      : "";
}

static void checkConditional(const Conditional &C, RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  const Branch *Chosen = takenBranch(C, File, {}, Ctx);
  // Most conditionals have no fallback, and need no search of their calls.
  if (!Chosen ||
      !findFallback(C, File, Ctx, [](const Branch &) { return true; }))
    return;
  const std::string Obstacle = obstacleIn(*Chosen, Ctx);
  if (Obstacle.empty())
    return;
  const Branch *Other = findFallback(C, File, Ctx, [&](const Branch &B) {
    return obstacleIn(B, Ctx).empty();
  });
  if (!Other) {
    // The PTX itself counts on the fallback, and has no error.
    if (const Token *Call = findUnportablePtx(*Chosen, File, Ctx);
        Call && !firstError(*Chosen, Ctx) &&
        isLeftForFallback(*Call, File, Ctx))
      Ctx.warn(Call->Range,
               "this leads to PTX that does not compile for AMD, and no "
               "other branch can be ported; add one for AMD");
    return;
  }
  Fix Remedy;
  for (const int Index : C.Branches)
    if (const Branch &B = File.directives().Branches[Index];
        &B >= Chosen && &B < Other) {
      prefixCondition(Remedy, B, "!defined(__HIP_PLATFORM_AMD__) && ");
      Ctx.withdraw(B.Body);
    }
  if (Other < Chosen || passes(*Other, {}, Ctx) == false)
    prefixCondition(Remedy, *Other, "defined(__HIP_PLATFORM_AMD__) || ");
  Ctx.withdraw(Chosen->Body);
  Ctx.warn(std::min(Chosen, Other)->span(),
           "AMD takes the branch on line " +
               Twine(File.source().position(Other->Name->Range.Begin).Line) +
               ", since " + Obstacle + "; check that the two do the same",
           Remedy);
}

static void check(RuleContext &Ctx) {
  // Inner conditionals first: fixing one may leave the outer portable.
  for (const Conditional &C :
       llvm::reverse(Ctx.file().directives().Conditionals))
    if (!C.KnowsHip && C.Branches.size() > 1)
      checkConditional(C, Ctx);
}

extern const Rule MacroFallback{
    .Id = "macro-fallback",
    .Summary =
        "Gives AMD an older GPU's branch when the newest cannot be ported",
    .Documentation = R"(
If the branch that AMD would take in a test of `__CUDA_ARCH__` or of CUDA's
version has an error, or calls PTX such as `wgmma`, AMD takes the newest branch that
does neither. So it does in a test of a macro that such tests define. NVIDIA builds
are unchanged.

```cuda
#if __CUDA_ARCH__ >= 800                                         // before
#if !defined(__HIP_PLATFORM_AMD__) && HIPSHIFT_CUDA_ARCH >= 800  // after
```

The edit comes with a warning, since only a person can tell that two branches do
the same. An empty branch, or one that only traps or fails, is never taken: the
error stays.
)",
    .Check = check,
    .RunsLast = true,
};

} // namespace hipshift::rules
