//===- NamedOperators.h - Operators become named functions ------*- C++ -*-===//

#ifndef HIPSHIFT_RULES_TYPE_DETAIL_NAMEDOPERATORS_H
#define HIPSHIFT_RULES_TYPE_DETAIL_NAMEDOPERATORS_H

#include "RuleKit/RuleContext.h"
#include "Rules/Type/Detail/UserOperators.h"

namespace hipshift {

/// Renames \p Operators, which the file defines, and turns their uses into
/// calls. Gives nothing if any use could be out of sight.
std::optional<Fix> nameOperators(RuleContext &Ctx,
                                 ArrayRef<const UserOperator *> Operators);

} // namespace hipshift

#endif // HIPSHIFT_RULES_TYPE_DETAIL_NAMEDOPERATORS_H
