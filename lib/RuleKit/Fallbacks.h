//===- Fallbacks.h - The branch of an older GPU or Toolkit ------*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_FALLBACKS_H
#define HIPSHIFT_RULEKIT_FALLBACKS_H

#include "RuleKit/Conditions.h"

namespace hipshift {

/// The branch of \p C that a default \p Build takes, or null.
const Branch *takenBranch(const Conditional &C, const SyntaxFile &File,
                          EmulatedBuild Build, const RuleContext &Ctx);

/// The newest other branch of \p C that \p CanBePorted and does not merely
/// trap.
const Branch *
findFallback(const Conditional &C, const SyntaxFile &File,
             const RuleContext &Ctx,
             llvm::function_ref<bool(const Branch &)> CanBePorted);

/// The token of \p B that is or leads to PTX that is never translated, or null.
const Token *findUnportablePtx(const Branch &B, const SyntaxFile &File,
                               const RuleContext &Ctx);

/// Whether such PTX makes AMD leave a branch around \p T, within its
/// function, for the fallback.
bool isLeftForFallback(const Token &T, const SyntaxFile &File,
                       const RuleContext &Ctx);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_FALLBACKS_H
