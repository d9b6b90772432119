//===- Comparison.h - Whether two runs produced the same --------*- C++ -*-===//

#ifndef HIPSHIFT_VERIFY_COMPARISON_H
#define HIPSHIFT_VERIFY_COMPARISON_H

#include "Verify/Outcome.h"

namespace hipshift {

/// Describes the first difference that \p Rules do not allow, if there is one.
std::optional<std::string> firstDifference(const Outcome &Reference,
                                           const Outcome &Actual,
                                           const Manifest &Rules);

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_COMPARISON_H
