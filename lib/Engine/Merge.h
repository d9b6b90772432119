//===- Merge.h - From many fixes to one list of edits -----------*- C++ -*-===//

#ifndef HIPSHIFT_ENGINE_MERGE_H
#define HIPSHIFT_ENGINE_MERGE_H

#include "RuleKit/RuleContext.h"

namespace hipshift {

struct MergedFixes {
  /// Sorted, with the file's own line ends, and with the #includes they need.
  std::vector<Edit> Edits;
  std::vector<const Finding *> Applied;
  /// Fixes that overlap an applied one. Another pass finds them again.
  std::vector<const Finding *> Deferred;
};

/// Where fixes overlap, the one that replaces the most text goes first.
MergedFixes mergeFixes(ArrayRef<Finding> Findings, const RuleContext &Ctx);

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_MERGE_H
