//===- OffBranches.h - Parses for the branches that are off -----*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_DETAIL_OFFBRANCHES_H
#define HIPSHIFT_FACTS_DETAIL_OFFBRANCHES_H

#include "Facts/Detail/Inputs.h"
#include <set>

namespace hipshift {

/// The branches to turn on in each further parse of the unit's root. Between
/// them they reach, within a bound, those of the unit's file that are not among
/// \p Entered and hold code, or define something with a name of CUDA's.
std::vector<std::vector<BranchRef>> planParses(const TranslationUnit &Unit,
                                               const std::set<int> &Entered,
                                               const std::set<int> &WithCuda);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_OFFBRANCHES_H
