//===- CheckReports.h - The formats of hipshift check -----------*- C++ -*-===//
//
// docs/check.md describes each. Programs read them, so fields are only added.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_REPORT_CHECKREPORTS_H
#define HIPSHIFT_REPORT_CHECKREPORTS_H

#include "Check/Check.h"

namespace hipshift {

/// The findings as a compiler prints them.
void printCheckText(raw_ostream &Out, const Check &Result);
/// The totals and, for a CUDA tree, the effort by rule and by file.
void printCheckSummary(raw_ostream &Out, const Check &Result);

void printCheckJson(raw_ostream &Out, const Check &Result, bool Passed);

// These name files from \p Base, the top of the checkout.
void printSarif(raw_ostream &Out, const Check &Result, StringRef Base,
                StringRef ToolVersion);
void printGitHubAnnotations(raw_ostream &Out, const Check &Result,
                            StringRef Base);

inline StringRef levelName(Severity Level) {
  return Level == Severity::Error ? "error" : "warning";
}

} // namespace hipshift

#endif // HIPSHIFT_REPORT_CHECKREPORTS_H
