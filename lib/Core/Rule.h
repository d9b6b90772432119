//===- Rule.h - One kind of construct and its translation -------*- C++ -*-===//
//
// Rules/README.md says how to write a rule.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_CORE_RULE_H
#define HIPSHIFT_CORE_RULE_H

#include "Support/LLVM.h"

namespace hipshift {

class RuleContext;

struct Rule {
  /// `group-kebab-name`. Users' scripts rely on it, so it never changes.
  StringRef Id;
  /// One line, which starts with a verb.
  StringRef Summary;
  /// Markdown: why the rule exists, an example, and its limits.
  StringRef Documentation;
  void (*Check)(RuleContext &);
  /// Set if the rule finds only things that are never valid HIP. Other rules
  /// are kept out of code that is already ported, whose meaning is HIP's.
  bool ChecksPortedCode = false;
  /// Set if the rule reads or withdraws the other rules' findings.
  bool RunsLast = false;
  /// Set if the rule's output has work for other rules, which then run again.
  bool UncoversMore = false;
  /// Set if the rule finds faults in HIP, which `translate` does not touch.
  bool OnlyLints = false;
};

} // namespace hipshift

#endif // HIPSHIFT_CORE_RULE_H
