//===- LineDiff.h - The lines that two texts share --------------*- C++ -*-===//

#ifndef HIPSHIFT_PROJECT_LINEDIFF_H
#define HIPSHIFT_PROJECT_LINEDIFF_H

#include "Source/LLVM.h"
#include <vector>

namespace hipshift {

/// Each line keeps its line end.
std::vector<StringRef> splitLines(StringRef Text);

constexpr int NoLine = -1;

/// For each line of \p Old, its index in \p New or NoLine. Where the texts
/// differ in thousands of shared lines, all between counts as changed.
std::vector<int> matchLines(ArrayRef<StringRef> Old, ArrayRef<StringRef> New);

} // namespace hipshift

#endif // HIPSHIFT_PROJECT_LINEDIFF_H
