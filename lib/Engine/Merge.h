//===- Merge.h - From many fixes to one list of edits -----------*- C++ -*-===//

#ifndef HIPSHIFT_ENGINE_MERGE_H
#define HIPSHIFT_ENGINE_MERGE_H

#include "Rules/RuleContext.h"

namespace hipshift {

struct MergedFixes {
  /// Sorted, with the file's own line ends, and with the #includes they need.
  std::vector<Edit> Edits;
  std::vector<const Finding *> Applied;
  /// Fixes that overlap an applied one. Another pass finds them again.
  std::vector<const Finding *> Deferred;
};

/// Sorts \p Edits, and gives their new lines the line ends of \p File.
void finishEdits(std::vector<Edit> &Edits, const SourceFile &File);

/// Where fixes overlap, the one that replaces the most text goes first.
MergedFixes mergeFixes(ArrayRef<Finding> Findings, const RuleContext &Ctx);

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_MERGE_H
