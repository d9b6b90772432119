//===- LockstepEdits.h - Placing lockstep.h's statements --------*- C++ -*-===//

#ifndef HIPSHIFT_RULES_WARP_DETAIL_LOCKSTEPEDITS_H
#define HIPSHIFT_RULES_WARP_DETAIL_LOCKSTEPEDITS_H

#include "Core/Finding.h"
#include "Syntax/ControlFlow.h"
#include "Syntax/SyntaxFile.h"

namespace hipshift::warp {

constexpr StringLiteral LockstepHeader = "hipshift/lockstep.h";

/// Makes the lanes meet at the end of each round of \p L. Nothing if they do.
std::optional<Fix> reconverge(const Loop &L, const SyntaxFile &File);

/// Inserts \p Statement before \p Next, on a line of its own if \p Next has
/// one.
void insertBefore(const Token &Next, const Twine &Statement,
                  const SyntaxFile &File, Fix &Into);
/// Likewise after \p Last and any comment behind it, indented as \p Aligned is.
void insertAfter(const Token &Last, const Twine &Statement,
                 const Token &Aligned, const SyntaxFile &File, Fix &Into);

/// Makes the lanes meet again after the statement from \p If to \p Last.
Fix reconvergeAfter(const Token &If, const Token &Last, const SyntaxFile &File);

} // namespace hipshift::warp

#endif // HIPSHIFT_RULES_WARP_DETAIL_LOCKSTEPEDITS_H
