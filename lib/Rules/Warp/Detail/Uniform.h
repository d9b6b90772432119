//===- Uniform.h - Values that all lanes are sure to share ------*- C++ -*-===//

#ifndef HIPSHIFT_RULES_WARP_DETAIL_UNIFORM_H
#define HIPSHIFT_RULES_WARP_DETAIL_UNIFORM_H

#include "Syntax/TranslationUnit.h"

namespace hipshift::warp {

/// Whether \p Name, which is called, is a conversion or one of the vendor's
/// functions whose result depends on the arguments alone.
bool isPureCall(const Token &Name, const TranslationUnit &Unit);

/// Whether \p Expression is made of constants, a kernel's parameters, and the
/// variables and loop counters that only those give a value. Divergence guesses
/// more widely; this answers no to whatever it does not understand.
bool isSureToBeUniform(TokenRange Expression, const TranslationUnit &Unit);

} // namespace hipshift::warp

#endif // HIPSHIFT_RULES_WARP_DETAIL_UNIFORM_H
