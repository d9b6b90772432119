//===- Guards.h - Hiding code from AMD's compiler ---------------*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_GUARDS_H
#define HIPSHIFT_RULEKIT_GUARDS_H

#include "Core/Finding.h"
#include "Syntax/SyntaxFile.h"

namespace hipshift {

/// Whether no directive lies among \p Tokens, so that an #if can enclose them.
bool canGuard(TokenRange Tokens);

/// Puts \p Tokens between the line \p Opening and an #endif. A comment that
/// follows on the last line goes with them.
Fix guard(const SyntaxFile &File, TokenRange Tokens, const Twine &Opening);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_GUARDS_H
