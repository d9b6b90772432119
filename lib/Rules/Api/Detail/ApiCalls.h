//===- ApiCalls.h - Calls whose arguments HIP takes otherwise ---*- C++ -*-===//

#ifndef HIPSHIFT_RULES_API_DETAIL_APICALLS_H
#define HIPSHIFT_RULES_API_DETAIL_APICALLS_H

#include "RuleKit/ApiUses.h"

namespace hipshift {

struct ArgumentChange {
  const CallMapping *Form;
  /// Renames the function too. Absent if HIP has no counterpart of the call.
  std::optional<Fix> Remedy;
};

/// What the table of calls asks for at \p Use, unless a rename is enough.
std::optional<ArgumentChange> findArgumentChange(ApiUse Use,
                                                 const RuleContext &Ctx);

/// Gives \p Alias, a macro for the name of a function, the parameters and casts
/// that the function needs. Nothing unless casts alone mend every call.
std::optional<Fix> castInAlias(const Macro &Alias, const RuleContext &Ctx);

} // namespace hipshift

#endif // HIPSHIFT_RULES_API_DETAIL_APICALLS_H
