//===- Vendors.h - Conditionals that choose a vendor ------------*- C++ -*-===//
//
// Code that is already ported has branches for AMD beside branches for NVIDIA.
// Translating either would undo the author's work.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SYNTAX_VENDORS_H
#define HIPSHIFT_SYNTAX_VENDORS_H

#include "Syntax/Directives.h"

namespace hipshift {

/// Sets Conditional::KnowsHip and Branch::For.
void assignPlatforms(Directives &Found);

/// The project's own macros in the tests of \p C, such as USE_ROCM, if AMD's
/// compiler would take a branch for NVIDIA without them.
SmallVector<StringRef, 1> switchesNeededBy(const Conditional &C,
                                           const Directives &Found);

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_VENDORS_H
