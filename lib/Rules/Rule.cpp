//===- Rule.cpp - The list of rules ---------------------------------------===//

#include "Rules/Rule.h"

namespace hipshift {

// The build lists the files in the rule folders, each of which defines a rule.
namespace rules {
#define RULE(Name) extern const Rule Name;
#include "Rules.inc"
#undef RULE
} // namespace rules

ArrayRef<const Rule *> allRules() {
  static constexpr const Rule *Rules[] = {
#define RULE(Name) &rules::Name,
#include "Rules.inc"
#undef RULE
  };
  return Rules;
}

} // namespace hipshift
