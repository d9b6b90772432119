//===- WarpHelpers.h - What the warp rules share ----------------*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_WARPHELPERS_H
#define HIPSHIFT_RULEKIT_WARPHELPERS_H

#include "RuleKit/RuleContext.h"

namespace hipshift::warp {

constexpr StringLiteral Header = "hipshift/warp.h";

/// Whether \p T is in code or a macro body, and not in an #if or an #undef.
bool isCode(const Token &T, const SyntaxFile &File);

/// Turns the intrinsic `__name` into `hipshift::name`.
Fix callHelper(const Token &Intrinsic);

/// Whether \p Mask is a constant that names all 32 lanes.
bool isFullMask(TokenRange Mask, RuleContext &Ctx);

/// The first token of the qualifier that finds \p Name in a vendor's top-level
/// \p Namespace, by its name or an alias. \p Name itself if a using-directive
/// finds it there. Otherwise null.
const Token *findQualifier(const Token &Name, StringRef Namespace,
                           RuleContext &Ctx);

/// Whether \p Name has a qualifier other than a leading `::`.
bool isQualified(const Token &Name);

} // namespace hipshift::warp

#endif // HIPSHIFT_RULEKIT_WARPHELPERS_H
