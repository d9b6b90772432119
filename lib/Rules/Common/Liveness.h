//===- Liveness.h - Problems in branches that are off -----------*- C++ -*-===//

#ifndef HIPSHIFT_RULES_COMMON_LIVENESS_H
#define HIPSHIFT_RULES_COMMON_LIVENESS_H

#include "Rules/RuleContext.h"

namespace hipshift {

/// Whether AMD's device pass or its host pass may compile \p T, in some build.
bool mayBeCompiled(const Token &T, const RuleContext &Ctx);

/// An error says that the output will not work. So this drops the problems in
/// branches that AMD never compiles, and turns errors into warnings where it
/// takes a macro that nothing in sight defines.
void weighByBranch(std::vector<Finding> &Findings, const RuleContext &Ctx);

} // namespace hipshift

#endif // HIPSHIFT_RULES_COMMON_LIVENESS_H
