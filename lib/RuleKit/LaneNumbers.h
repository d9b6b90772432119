//===- LaneNumbers.h - Numbers that count lanes -----------------*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_LANENUMBERS_H
#define HIPSHIFT_RULEKIT_LANENUMBERS_H

#include "RuleKit/LaneSites.h"

namespace hipshift::warp {

/// The part of findLaneSites() that reads numbers: those that AMD's branches
/// change, and those by which shared code assumes 32 lanes.
std::vector<LaneSite> findLaneNumbers(const TranslationUnit &Unit,
                                      Platforms &Where);

} // namespace hipshift::warp

#endif // HIPSHIFT_RULEKIT_LANENUMBERS_H
