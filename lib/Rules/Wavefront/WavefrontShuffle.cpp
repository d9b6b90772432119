//===- WavefrontShuffle.cpp - Shuffles that are wider than meant ----------===//

#include "Rules/Wavefront/Detail/Wavefronts.h"

namespace hipshift::rules {

static bool hasLaneIndex(TokenRange Routine, const RuleContext &Ctx) {
  return llvm::any_of(findSplitsBy32(Routine, Ctx),
                      [](const SplitBy32 &Split) { return Split.CountsLanes; });
}

/// Whether \p Routine has a `threadIdx.x & 63`, and so expects 64 lanes.
static bool counts64(TokenRange Routine, const RuleContext &Ctx) {
  return llvm::any_of(Routine, [&](const Token &T) {
    return T.isOneOf({"%", "&"}) && mentions(operandBefore(T), "threadIdx") &&
           equals(operandAfter(T), T.is("%") ? 64 : 63, Ctx);
  });
}

/// Whether \p Lane comes from the thread's index, not reduced modulo 32.
static bool isRelative(TokenRange Lane, const RuleContext &Ctx) {
  const TranslationUnit &Unit = Ctx.unit();
  return derivesFrom(Lane, Unit,
                     [](const Token &T) {
                       return T.isOneOf({"threadIdx", "__lane_id"});
                     }) &&
         !derivesFrom(Lane, Unit, [&](const Token &T) {
           return T.isOneOf({"%", "&"}) &&
                  equals(operandAfter(T), T.is("%") ? 32 : 31, Ctx);
         });
}

static void report(const WideShuffle &Shuffle, bool IsCertain,
                   RuleContext &Ctx) {
  const Token &Name = *Shuffle.TheCall.Name;
  Span Last = spanOf(Shuffle.TheCall.Arguments.back());
  Fix Remedy = Shuffle.HasWidth ? Fix().replace(Last, "32")
                                : Fix().insert(Last.End, ", 32");
  std::string Message =
      ("'" + Name.Text +
       "' spans 64 lanes on many AMD GPUs, in code that counts 32; give it a "
       "width of 32, or count 'warpSize' lanes")
          .str();
  IsCertain ? Ctx.error(Name.Range, Message, Remedy)
            : Ctx.warn(Name.Range, Message, Remedy);
}

static void check(RuleContext &Ctx) {
  std::vector<TokenRange> Routines = hipRoutines(Ctx);
  std::optional<bool> FileCounts32;
  RoutineHints Hints(Ctx);
  for (TokenRange Routine : Routines) {
    std::vector<WideShuffle> Shuffles = findWideShuffles(Routine, Ctx);
    // Where warpSize is used too, wavefront-size points at the 32.
    if (Shuffles.empty() || findWavefrontWidth(Routine, Ctx))
      continue;
    if (!FileCounts32)
      FileCounts32 =
          llvm::any_of(Routines,
                       [&](TokenRange R) { return hasLaneIndex(R, Ctx); }) &&
          llvm::none_of(Routines, [&](TokenRange R) {
            return findWavefrontWidth(R, Ctx);
          });
    bool HasIndex = hasLaneIndex(Routine, Ctx);
    for (const WideShuffle &Shuffle : Shuffles) {
      const Token &Name = *Shuffle.TheCall.Name;
      bool HasLadder = !Shuffle.LadderOf32.empty();
      if (!Hints.mayRunOn64Lanes(Name) ||
          (Name.Text.contains("_up") &&
           (isForLowLanes(Name, Ctx) || counts64(Routine, Ctx))))
        continue;
      if (Name.Text.contains("xor")) {
        // It stays within 32 lanes, which is right if the code counts by 32.
        if (HasLadder && !HasIndex && !*FileCounts32)
          report(Shuffle, false, Ctx);
      } else if (Name.Text.contains("_up") || Name.Text.contains("_down")) {
        if (HasLadder || HasIndex || *FileCounts32)
          report(Shuffle, false, Ctx);
      } else if (!isRelative(Shuffle.Lane, Ctx) &&
                 !Hints.picksHalvesAround(Name) &&
                 (HasIndex || *FileCounts32 || equals(Shuffle.Lane, 31, Ctx))) {
        report(Shuffle, HasIndex, Ctx);
      }
    }
  }
}

extern const Rule WavefrontShuffle{
    .Id = "wavefront-shuffle",
    .Summary = "Finds shuffles with no width in HIP code that counts 32 lanes",
    .Documentation = R"(
With no width, a shuffle spans the wavefront. In code that counts 32 lanes, the
upper half of a 64-lane wavefront then reads from the lower half.

```cuda
int lane = threadIdx.x & 31;
base = __shfl(base, 0);      // wrong on 64 lanes
base = __shfl(base, 0, 32);  // right
```

Code counts 32 lanes if it takes a thread's index apart by 32, or if its offsets
stop at 16. `__shfl_up` and `__shfl_down` get a warning, as they differ only in
lanes whose result is often unused. The unsafe fix adds the width. Only `check`
runs this rule.
)",
    .Check = check,
    .ChecksPortedCode = true,
    .OnlyLints = true,
};

} // namespace hipshift::rules
