//===- Wavefronts.h - Where HIP code counts its lanes -----------*- C++ -*-===//

#ifndef HIPSHIFT_RULES_WAVEFRONT_DETAIL_WAVEFRONTS_H
#define HIPSHIFT_RULES_WAVEFRONT_DETAIL_WAVEFRONTS_H

#include "RuleKit/RuleContext.h"
#include "RuleKit/Variables.h"

namespace hipshift {

/// What the routine around a token shows. It reads each routine once.
class RoutineHints {
public:
  explicit RoutineHints(const RuleContext &Ctx) : Ctx(Ctx) {}

  /// Whether \p T is HIP code that may run on 64 lanes. Code that tests the
  /// width or the GPU is taken to know what it does.
  bool mayRunOn64Lanes(const Token &T);
  bool picksHalvesAround(const Token &T);

private:
  const RuleContext &Ctx;
  llvm::DenseMap<TokenRange::iterator, bool> TestsWidth, PicksHalves;
};

/// Whether \p Expression is the constant \p Value.
bool equals(TokenRange Expression, int64_t Value, const RuleContext &Ctx);

/// Whether \p Routine works on each half of a wavefront in turn.
bool picksHalves(TokenRange Routine, const RuleContext &Ctx);

/// Whether \p Routine takes a part of a ballot that depends on the lane.
bool shiftsBallotDown(TokenRange Routine, const RuleContext &Ctx);

/// Whether a test keeps lanes 32 to 63, or may keep them, from the code at \p
/// T.
bool isForLowLanes(const Token &T, const RuleContext &Ctx);

/// Whether \p Expression is computed as a lane of the whole wavefront.
bool isWavefrontLane(TokenRange Expression, const RuleContext &Ctx);

/// The first use in \p Routine of the wavefront's own width or lane, or null.
const Token *findWavefrontWidth(TokenRange Routine, RuleContext &Ctx);

/// A thread's index taken apart by 32: `tid & 31`, `threadIdx.x / 32`.
struct SplitBy32 {
  TokenRange Tokens;
  bool IsQuotient;
  /// Whether its name or its use shows that warps are meant, and not a tile.
  bool CountsLanes;
};

std::vector<SplitBy32> findSplitsBy32(TokenRange Routine,
                                      const RuleContext &Ctx);

/// A shuffle that spans the wavefront.
struct WideShuffle {
  Call TheCall;
  TokenRange Lane; ///< The source lane, or the offset.
  bool HasWidth;   ///< Whether `warpSize` is written out.
  /// The 16 or 32 that ends a ladder of offsets fit for 32 lanes, if any.
  TokenRange LadderOf32;
};

std::vector<WideShuffle> findWideShuffles(TokenRange Routine, RuleContext &Ctx);

/// The functions and macro bodies of the file. There are none if it has no HIP.
std::vector<TokenRange> hipRoutines(const RuleContext &Ctx);

} // namespace hipshift

#endif // HIPSHIFT_RULES_WAVEFRONT_DETAIL_WAVEFRONTS_H
