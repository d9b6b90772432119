//===- LaneMasks.h - Following HIP's 64-bit lane masks ----------*- C++ -*-===//

#ifndef HIPSHIFT_RULES_WAVEFRONT_DETAIL_LANEMASKS_H
#define HIPSHIFT_RULES_WAVEFRONT_DETAIL_LANEMASKS_H

#include "Rules/Wavefront/Detail/Wavefronts.h"

namespace hipshift {

/// An expression with one bit for each lane of the wavefront.
struct LaneMask {
  /// With the operands of any `&`, `|` and `^` around it.
  TokenRange Tokens;
  /// The ballot, or the like, that it comes from.
  const Token *Origin;

  const Token &before() const { return Tokens.front().previous(); }
  const Token &after() const { return *Tokens.end(); }
  /// The parts between its bitwise operators.
  SmallVector<TokenRange> operands() const;
};

/// Follows ballots through operators, local variables and thin wrappers. A mask
/// that is shifted down, or cut down by a constant, is a mask no more.
std::vector<LaneMask> findLaneMasks(RuleContext &Ctx);

/// The variable, array or pointer that \p Mask is stored in, or null.
const Token *destinationOf(const LaneMask &Mask);

/// A place where a mask loses its upper half.
struct LostLanes {
  const Token *At;
  std::string Problem;
  std::optional<Fix> Remedy;
};

std::optional<LostLanes> findNarrowing(const LaneMask &Mask,
                                       RoutineHints &Hints, RuleContext &Ctx);

} // namespace hipshift

#endif // HIPSHIFT_RULES_WAVEFRONT_DETAIL_LANEMASKS_H
