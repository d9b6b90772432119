//===- WavefrontSize.cpp - Two ideas of a warp's width --------------------===//

#include "Rules/Wavefront/Detail/LaneMasks.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace hipshift::rules {

namespace {

class WidthCheck {
public:
  explicit WidthCheck(RuleContext &Ctx)
      : Ctx(Ctx), Hints(Ctx), Masks(findLaneMasks(Ctx)) {}

  void check(TokenRange Routine);

private:
  SmallVector<TokenRange> withCallees(TokenRange Routine) const;
  const Token *findWideVote(TokenRange Routine);
  void checkIndexUses(TokenRange Routine, const Token &Width);
  void checkUnpairedSplits(TokenRange Routine, const Token &Width);
  void report(TokenRange Narrow, const Token &Wide, Severity Level);

  RuleContext &Ctx;
  RoutineHints Hints;
  std::vector<LaneMask> Masks;
  llvm::SmallPtrSet<const Token *, 8> Reported;
};

} // namespace

void WidthCheck::report(TokenRange Narrow, const Token &Wide, Severity Level) {
  if (!Hints.mayRunOn64Lanes(Narrow.front()) || !Hints.mayRunOn64Lanes(Wide) ||
      !Reported.insert(Narrow.begin()).second)
    return;
  std::string Message = ("this counts 32 lanes, but '" + Wide.Text +
                         "' covers 64 on many AMD GPUs; use one width for both")
                            .str();
  Level == Severity::Error ? Ctx.error(spanOf(Narrow), Message)
                           : Ctx.warn(spanOf(Narrow), Message);
}

/// \p Routine, and the device functions and macros of this file that it calls.
SmallVector<TokenRange> WidthCheck::withCallees(TokenRange Routine) const {
  const SyntaxFile &File = Ctx.file();
  SmallVector<TokenRange> Routines{Routine};
  llvm::SmallDenseSet<StringRef> Seen;
  for (const Token &T : Routine) {
    if (!T.isIdentifier() || !parseCall(T) || !Seen.insert(T.Text).second)
      continue;
    for (const Token *Use : File.uses(T.Text)) {
      const Function *F = File.functionOf(*Use);
      if (const Macro *M = File.macroOf(*Use); M && M->Name == Use)
        Routines.push_back(M->Body);
      else if (F && F->Name == Use && F->Body && !holds(Routine, *Use) &&
               !mentions(F->Head, "__global__"))
        Routines.push_back(F->tokens());
    }
  }
  return Routines;
}

/// A vote over the whole wavefront that wavefront-ballot does not report.
const Token *WidthCheck::findWideVote(TokenRange Routine) {
  const Token *Vote = nullptr;
  for (const LaneMask &Mask : Masks) {
    if (!holds(Routine, *Mask.Origin))
      continue;
    if (findNarrowing(Mask, Hints, Ctx))
      return nullptr;
    // The mask of a `_sync` form may pick the caller's 32 lanes.
    if (!Mask.Origin->Text.ends_with("_sync"))
      Vote = Mask.Origin;
  }
  for (const Token &T : Routine)
    if (!Vote && T.isOneOf({"__any", "__all"}) && Ctx.isVendorName(T))
      Vote = &T;
  return Vote && !picksHalves(Routine, Ctx) ? Vote : nullptr;
}

/// `wave * 32`, `lane == 31`, and `slots[lane]` where there are 32 slots.
void WidthCheck::checkIndexUses(TokenRange Routine, const Token &Width) {
  for (const Token &T : Routine) {
    if (!T.isIdentifier())
      continue;
    if (T.next().is("*") && equals(operandAfter(T.next()), 32, Ctx)) {
      TokenRange Value = initializerOf(T, Ctx.unit());
      if (Value.size() > 2 && Value.back().is(Width.Text) &&
          Value.back().previous().is("/") &&
          llvm::any_of(TokenRange(&T, Routine.end()).take_front(6),
                       [&](const Token &Next) {
                         return Next.previous().is("+") &&
                                isWavefrontLane(Next, Ctx);
                       }))
        report(operandAfter(T.next()), Width, Severity::Error);
    } else if (T.next().is("==") && equals(operandAfter(T.next()), 31, Ctx) &&
               isWavefrontLane(T, Ctx)) {
      report(operandAfter(T.next()), Width, Severity::Warning);
    } else if (T.next().is("[") && T.next(3).is("]") && !T.next(4).is("[") &&
               isWavefrontLane(T.next(2), Ctx) && !isForLowLanes(T, Ctx)) {
      const auto Arrays = Ctx.unit().lookUp(T);
      if (Arrays.size() != 1 || Arrays[0].File != &Ctx.file())
        continue;
      if (const Token &Open = Arrays[0].Name->next();
          Open.is("[") && Open.partner() && equals(contentsOf(Open), 32, Ctx))
        report(contentsOf(Open), Width, Severity::Error);
    }
  }
}

/// A tile takes both the quotient and the remainder by 32. Where there is only
/// one, and a split by the width beside it, the two were meant as a pair.
void WidthCheck::checkUnpairedSplits(TokenRange Routine, const Token &Width) {
  std::vector<SplitBy32> Splits = findSplitsBy32(Routine, Ctx);
  if (Splits.empty() ||
      !llvm::all_equal(llvm::map_range(
          Splits, [](const SplitBy32 &S) { return S.IsQuotient; })))
    return;
  auto Complements = [&](const Token &T) {
    return (Splits[0].IsQuotient ? T.isOneOf({"%", "&"})
                                 : T.isOneOf({"/", "+="})) &&
           mentions(operandAfter(T), Width.Text);
  };
  // The split by the width may have its own other half.
  auto Repeats = [&](const Token &T) {
    return (Splits[0].IsQuotient ? T.is("/") : T.isOneOf({"%", "&"})) &&
           mentions(operandAfter(T), Width.Text);
  };
  if (llvm::any_of(Routine, Complements) && llvm::none_of(Routine, Repeats))
    for (const SplitBy32 &Split : Splits)
      report(Split.Tokens, Width, Severity::Error);
}

void WidthCheck::check(TokenRange Routine) {
  SmallVector<TokenRange> Routines = withCallees(Routine);
  const Token *Width = nullptr;
  for (TokenRange Part : Routines)
    Width = Width ? Width : findWavefrontWidth(Part, Ctx);
  const Token *Wide = Width ? Width : findWideVote(Routine);
  // AMD's matrix instructions lay their operands out in rows of 32 lanes.
  if (!Wide || shiftsBallotDown(Routine, Ctx) ||
      llvm::any_of(Routine, [](const Token &T) {
        return T.Text.starts_with("__builtin_amdgcn_") &&
               T.Text.contains("mfma");
      }))
    return;
  // A vote that takes in the other 32 lanes can be harmless.
  Severity Level = Width ? Severity::Error : Severity::Warning;
  for (TokenRange Part : Routines)
    for (const SplitBy32 &Split : findSplitsBy32(Part, Ctx))
      if (Split.CountsLanes)
        report(Split.Tokens, *Wide, Level);
  if (!Width)
    return;
  for (TokenRange Part : Routines)
    for (const WideShuffle &Shuffle : findWideShuffles(Part, Ctx))
      if (!Shuffle.LadderOf32.empty())
        report(Shuffle.LadderOf32, *Width, Level);
  checkIndexUses(Routine, *Width);
  checkUnpairedSplits(Routine, *Width);
}

static void check(RuleContext &Ctx) {
  WidthCheck Widths(Ctx);
  for (TokenRange Routine : hipRoutines(Ctx))
    if (Ctx.unit().spaceOf(Routine.back()) != ExecutionSpace::Host)
      Widths.check(Routine);
}

extern const Rule WavefrontSize{
    .Id = "wavefront-size",
    .Summary = "Finds HIP code that mixes warpSize with 32",
    .Documentation = R"(
`warpSize` is 64 on many AMD GPUs. This rule finds a function that uses it,
itself or through a function of the same file, and also counts 32 lanes: in a
lane or warp index, a ladder of shuffles, or an array with one slot for each lane.

```cuda
int lane = threadIdx.x % warpSize;
int warp = threadIdx.x / 32;        // wrong on 64 lanes
int warp = threadIdx.x / warpSize;  // right
```

A ballot, `__any` or `__all` beside a 32-lane index is a warning: the other 32
lanes vote too. A function that compares the width with 32 or 64 is left alone.
Only `check` runs this rule.
)",
    .Check = check,
    .ChecksPortedCode = true,
    .OnlyLints = true,
};

} // namespace hipshift::rules
