//===- Removal.h - Removing code and leaving it tidy ------------*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_REMOVAL_H
#define HIPSHIFT_RULEKIT_REMOVAL_H

#include "RuleKit/RuleContext.h"

namespace hipshift {

/// Removes \p Tokens and the blanks after them. If nothing else is on their
/// line, not even a comment, the line goes too.
Fix removeWords(TokenRange Tokens, const SyntaxFile &File);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_REMOVAL_H
