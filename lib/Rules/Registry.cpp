//===- Registry.cpp - The list of rules -----------------------------------===//

#include "Rules/Registry.h"
#include "Build/BuildFiles.h"

namespace hipshift {

// The build lists the files in the rule folders, each of which defines a rule.
namespace rules {
#define RULE(Name) extern const Rule Name;
#include "Rules.inc"
#undef RULE
} // namespace rules

ArrayRef<const Rule *> sourceRules() {
  static constexpr const Rule *Rules[] = {
#define RULE(Name) &rules::Name,
#include "Rules.inc"
#undef RULE
  };
  return Rules;
}

ArrayRef<const Rule *> allRules() {
  static const std::vector<const Rule *> Rules = [] {
    std::vector<const Rule *> Both = sourceRules();
    llvm::append_range(Both, buildRules());
    std::ranges::sort(Both, {}, &Rule::Id);
    return Both;
  }();
  return Rules;
}

} // namespace hipshift
