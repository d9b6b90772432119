//===- Explain.h - The rules' and mappings' own manual ----------*- C++ -*-===//

#ifndef HIPSHIFT_REPORT_EXPLAIN_H
#define HIPSHIFT_REPORT_EXPLAIN_H

#include "Support/LLVM.h"

namespace hipshift {

/// Explains a rule id, a CUDA name or a CUDA header.
Error explain(raw_ostream &Out, StringRef Topic);

void printRuleList(raw_ostream &Out);

/// Prints docs/rules.md.
void printRuleManual(raw_ostream &Out);

} // namespace hipshift

#endif // HIPSHIFT_REPORT_EXPLAIN_H
