//===- ApiHelpers.h - Calls that ROCm answers otherwise ---------*- C++ -*-===//

#ifndef HIPSHIFT_RULES_API_DETAIL_APIHELPERS_H
#define HIPSHIFT_RULES_API_DETAIL_APIHELPERS_H

#include "RuleKit/ApiUses.h"

namespace hipshift {

/// A function of a support header that takes the arguments of HIP's twin of a
/// name, and behaves as CUDA's does.
struct ApiHelper {
  /// The names that it stands for. Each list is separated by blanks.
  StringRef Cuda;
  StringRef Name;
  StringRef Header;
  /// What ROCm's function does, worded to follow its name.
  StringRef Difference;
  /// If any: the difference shows only in a project that uses one of these.
  StringRef Triggers;
  /// The argument in which a trigger would arrive, if there is one.
  std::optional<unsigned> Argument;
  /// Flags that undo the triggers beside them.
  StringRef Cures;
  bool IsFixedInRocm7 = false;

  std::string message(const NameMapping &Mapping) const {
    return ("ROCm's '" + Mapping.Hip + "' " + Difference).str();
  }
};

/// The helper that some call of \p Mapping in this project may need, or null.
const ApiHelper *findHelper(const NameMapping &Mapping, const RuleContext &Ctx);

/// The helper for \p Use, or null if its arguments show that none is needed.
const ApiHelper *findHelper(ApiUse Use, const RuleContext &Ctx);

/// Makes AMD read \p Helper in place of \p Name.
Fix useHelper(const ApiHelper &Helper, const Token &Name,
              const RuleContext &Ctx);

} // namespace hipshift

#endif // HIPSHIFT_RULES_API_DETAIL_APIHELPERS_H
