//===- Summary.h - What a translation did, and what is left -----*- C++ -*-===//

#ifndef HIPSHIFT_REPORT_SUMMARY_H
#define HIPSHIFT_REPORT_SUMMARY_H

#include "Engine/Translation.h"

namespace hipshift {

/// What needs a person, beside a translation's findings.
struct Leftovers {
  /// Those between an output tree and upstream.
  size_t Conflicts = 0;
  /// The files that a test compile refused.
  size_t Uncompiled = 0;
};

/// Prints the files changed, the edits by rule, and what needs a person, most
/// important first.
void printSummary(raw_ostream &Out, const Translation &T,
                  const Leftovers &Left = {});

} // namespace hipshift

#endif // HIPSHIFT_REPORT_SUMMARY_H
