//===- Report.h - Results for people and for tools --------------*- C++ -*-===//

#ifndef HIPSHIFT_VERIFY_REPORT_H
#define HIPSHIFT_VERIFY_REPORT_H

#include "Verify/Results.h"

namespace hipshift {

/// A row for each program and a column for each run, then the details.
void printTable(raw_ostream &Out, const Results &All);
void printJson(raw_ostream &Out, const Results &All);
/// A suite for each run and a case for each program.
void printJUnit(raw_ostream &Out, const Results &All);

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_REPORT_H
