//===- WarpHelpers.h - What the warp rules share ----------------*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_WARPHELPERS_H
#define HIPSHIFT_RULEKIT_WARPHELPERS_H

#include "RuleKit/RuleContext.h"
#include "Syntax/Namespaces.h"

namespace hipshift::warp {

constexpr StringLiteral Header = "hipshift/warp.h";

/// Whether \p T is in code or a macro body, and not in an #if or an #undef.
bool isCode(const Token &T, const SyntaxFile &File);

/// Turns the intrinsic `__name` into `hipshift::name`.
Fix callHelper(const Token &Intrinsic);
/// The same for code that keeps the wavefront: `hipshift::wave::name`.
Fix callWideHelper(const Token &Intrinsic);

/// Lets \p Intrinsic compile in code that keeps the wavefront. It is left to
/// HIP or to the project's shim where they have it.
void keepWide(const Token &Intrinsic, RuleContext &Ctx);

/// Puts the number of lanes in a warp in place of \p Range.
Fix logicalWidth(Span Range, const RuleContext &Ctx);

/// Whether \p Name calls the project's own version, for AMD, of an intrinsic.
bool callsShim(const Token &Name, RuleContext &Ctx);

/// Whether \p Mask is a constant that names all 32 lanes.
bool isFullMask(TokenRange Mask, RuleContext &Ctx);

/// Whether \p Name means the member of that name in a vendor's \p Namespace.
bool isVendorMember(const Token &Name, StringRef Namespace, RuleContext &Ctx);

using hipshift::isQualified;

} // namespace hipshift::warp

#endif // HIPSHIFT_RULEKIT_WARPHELPERS_H
