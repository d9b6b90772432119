//===- LineMerge.h - A three-way merge of texts -----------------*- C++ -*-===//

#ifndef HIPSHIFT_SUPPORT_LINEMERGE_H
#define HIPSHIFT_SUPPORT_LINEMERGE_H

#include "Support/LLVM.h"
#include <string>
#include <vector>

namespace hipshift {

/// Applies to \p Edited what changed from \p Base to \p Upstream. Where both
/// changed the same or neighbouring lines, both stand between git's markers.
/// The result keeps the line ends of \p Edited.
std::string mergeLines(StringRef Base, StringRef Edited, StringRef Upstream);

/// The lines, counted from 1, on which the conflicts of mergeLines() start. A
/// conflict is open as long as one of its two outer markers is left.
std::vector<unsigned> findConflicts(StringRef Text);

} // namespace hipshift

#endif // HIPSHIFT_SUPPORT_LINEMERGE_H
