//===- Registry.h - The list of rules ---------------------------*- C++ -*-===//

#ifndef HIPSHIFT_RULES_REGISTRY_H
#define HIPSHIFT_RULES_REGISTRY_H

#include "Core/Rule.h"

namespace hipshift {

/// The rules for sources, sorted by id.
ArrayRef<const Rule *> sourceRules();
/// Those, and the rules for build files, sorted by id.
ArrayRef<const Rule *> allRules();

} // namespace hipshift

#endif // HIPSHIFT_RULES_REGISTRY_H
