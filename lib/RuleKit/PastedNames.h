//===- PastedNames.h - Which rule translates a pasted name ------*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_PASTEDNAMES_H
#define HIPSHIFT_RULEKIT_PASTEDNAMES_H

#include "RuleKit/RuleContext.h"

namespace hipshift {

/// Whether \p Mapping gives a helper whose prefix its neighbours do not share.
/// A macro's use that pastes the name is then written out.
inline bool cannotBePasted(const NameMapping &Mapping, const RuleContext &Ctx) {
  return !Ctx.target().IsPortable && Mapping.Hip.starts_with("hipshift") &&
         !Mapping.Cuda.starts_with("curand");
}

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_PASTEDNAMES_H
