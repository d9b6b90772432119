//===- Callers.h - Functions that nothing calls -----------------*- C++ -*-===//

#ifndef HIPSHIFT_RULES_PTX_DETAIL_CALLERS_H
#define HIPSHIFT_RULES_PTX_DETAIL_CALLERS_H

#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

/// Whether \p T lies in a macro or an inline function that no kernel of the
/// tree can reach on AMD. In a tree with no kernels, the callers are taken to
/// lie outside.
bool isNeverCalled(const Token &T, const RuleContext &Ctx);

} // namespace hipshift::rules

#endif // HIPSHIFT_RULES_PTX_DETAIL_CALLERS_H
