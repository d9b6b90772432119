//===- LaneOffsets.h - The range of a shuffle's offset ----------*- C++ -*-===//

#ifndef HIPSHIFT_RULES_WARP_DETAIL_LANEOFFSETS_H
#define HIPSHIFT_RULES_WARP_DETAIL_LANEOFFSETS_H

#include "RuleKit/RuleContext.h"

namespace hipshift {

/// Whether \p Offset is shown to be within 0 to 31. \p Width is the shuffle's
/// last argument, if it has one, which CUDA allows to be 32 at most.
bool staysWithinWarp(TokenRange Offset, TokenRange Width, RuleContext &Ctx);

} // namespace hipshift

#endif // HIPSHIFT_RULES_WARP_DETAIL_LANEOFFSETS_H
