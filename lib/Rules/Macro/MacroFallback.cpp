//===- MacroFallback.cpp - Taking the branch that can be ported -----------===//

#include "RuleKit/Conditions.h"

namespace hipshift::rules {
namespace {

class FallbackSearch {
public:
  FallbackSearch(const Conditional &C, RuleContext &Ctx) : C(C), Ctx(Ctx) {}

  void run() {
    std::optional<size_t> Chosen = taken({});
    const Finding *Obstacle = Chosen ? firstError(branch(*Chosen)) : nullptr;
    if (!Obstacle)
      return;
    for (EmulatedBuild Build : olderBuilds())
      if (std::optional<size_t> Other = taken(Build);
          Other && isAlternative(branch(*Other)))
        return choose(*Chosen, *Other, *Obstacle);
  }

private:
  const Branch &branch(size_t Position) const {
    return Ctx.file().directives().Branches[C.Branches[Position]];
  }

  /// Newest architecture first, and the host last.
  static SmallVector<EmulatedBuild> olderBuilds() {
    SmallVector<EmulatedBuild> Builds;
    for (EmulatedBuild Older; Older.Arch > 100; Builds.push_back(Older))
      Older.Arch -= 10;
    for (EmulatedBuild Older; Older.Toolkit > 8000; Builds.push_back(Older))
      Older.Toolkit -= Older.Toolkit % 1000 ? 10 : 910;
    Builds.push_back({.Arch = 0});
    return Builds;
  }

  std::optional<size_t> taken(EmulatedBuild Build) const {
    Build.AssumeDefaults = true;
    for (size_t Position = 0; Position < C.Branches.size(); ++Position)
      if (passes(branch(Position), Build, Ctx) != false)
        return Position;
    return std::nullopt;
  }

  const Finding *firstError(const Branch &B) const {
    const Finding *Found = llvm::find_if(Ctx.findings(), [&](const Finding &F) {
      return F.Level == Severity::Error && B.Body.contains(F.Range.Begin);
    });
    return Found == Ctx.findings().end() ? nullptr : Found;
  }

  /// Whether \p B can be ported, and does not merely trap.
  bool isAlternative(const Branch &B) const {
    TokenRange Code = Ctx.file().tokensIn(B.Body);
    bool GivesUp = llvm::any_of(Code, [](const Token &T) {
      return (T.is("error") && T.previous().is("#")) ||
             (T.isOneOf({"assert", "static_assert"}) &&
              T.next(2).isOneOf({"0", "false", "!"})) ||
             T.Text.contains_insensitive("NotSupported") ||
             T.Text.contains("NOT_SUPPORTED");
    });
    return !GivesUp && !firstError(B) &&
           !Ctx.unit().canExpandTo(Code, "__trap") &&
           !Ctx.unit().canExpandTo(Code, "__builtin_trap") &&
           llvm::any_of(Code, [](const Token &T) { return T.isIdentifier(); });
  }

  void choose(size_t Chosen, size_t Other, const Finding &Obstacle) {
    const SourceFile &Source = Ctx.file().source();
    std::string Message =
        ("AMD takes the branch on line " +
         Twine(Source.position(branch(Other).Name->Range.Begin).Line) +
         ", since line " + Twine(Source.position(Obstacle.Range.Begin).Line) +
         " cannot be ported (" + Obstacle.Source->Id +
         "); check that the two do the same")
            .str();
    Fix Remedy;
    for (size_t Position = Chosen; Position < Other; ++Position)
      prefixCondition(Remedy, branch(Position),
                      "!defined(__HIP_PLATFORM_AMD__) && ");
    if (Other < Chosen || passes(branch(Other), {}, Ctx) == false)
      prefixCondition(Remedy, branch(Other),
                      "defined(__HIP_PLATFORM_AMD__) || ");
    for (size_t Position = Chosen; Position < std::max(Other, Chosen + 1);
         ++Position)
      Ctx.withdraw(branch(Position).Body);
    Ctx.warn(branch(std::min(Chosen, Other)).span(), Message, Remedy);
  }

  const Conditional &C;
  RuleContext &Ctx;
};

} // namespace

static void check(RuleContext &Ctx) {
  // Inner conditionals first: fixing one may leave the outer portable.
  for (const Conditional &C :
       llvm::reverse(Ctx.file().directives().Conditionals))
    if (!C.KnowsHip && C.Branches.size() > 1)
      FallbackSearch(C, Ctx).run();
}

extern const Rule MacroFallback{
    .Id = "macro-fallback",
    .Summary =
        "Gives AMD an older GPU's branch when the newest cannot be ported",
    .Documentation = R"(
If the branch that AMD would take in a test of `__CUDA_ARCH__` or of CUDA's
version has an error, such as a tensor-core instruction, AMD takes the newest
branch that has none. NVIDIA builds are unchanged.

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
