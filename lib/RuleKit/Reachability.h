//===- Reachability.h - Problems in branches that are off -------*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_REACHABILITY_H
#define HIPSHIFT_RULEKIT_REACHABILITY_H

#include "RuleKit/RuleContext.h"

namespace hipshift {

/// Whether AMD's device pass or its host pass may compile \p T, in some build.
bool mayBeCompiled(const Token &T, const RuleContext &Ctx);
bool mayBeCompiled(const Token &T, const SyntaxFile &File,
                   const RuleContext &Ctx);

/// An error says that the output will not work. So this drops the problems in
/// branches that AMD never compiles, and turns errors into warnings where it
/// takes a macro that nothing in sight defines.
void weighByBranch(std::vector<Finding> &Findings, const RuleContext &Ctx);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_REACHABILITY_H
