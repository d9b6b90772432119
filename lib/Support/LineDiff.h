//===- LineDiff.h - The lines that two texts share --------------*- C++ -*-===//

#ifndef HIPSHIFT_SUPPORT_LINEDIFF_H
#define HIPSHIFT_SUPPORT_LINEDIFF_H

#include "Support/LLVM.h"
#include <vector>

namespace hipshift {

/// Each line keeps its line end.
std::vector<StringRef> splitLines(StringRef Text);

constexpr int NoLine = -1;

/// For each line of \p Old, its index in \p New or NoLine. Where the texts
/// differ in thousands of shared lines, all between counts as changed.
std::vector<int> matchLines(ArrayRef<StringRef> Old, ArrayRef<StringRef> New);

} // namespace hipshift

#endif // HIPSHIFT_SUPPORT_LINEDIFF_H
