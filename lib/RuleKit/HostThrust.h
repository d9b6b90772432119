//===- HostThrust.h - C++ sources that include Thrust -----------*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_HOSTTHRUST_H
#define HIPSHIFT_RULEKIT_HOSTTHRUST_H

#include "Syntax/TranslationUnit.h"

namespace hipshift {

/// If \p File is a C++ source that reaches Thrust or CUB under a host compiler:
/// the #include of its own by which it does. Else null.
const Include *findHostThrust(const SyntaxFile &File, const SourceTree &Tree);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_HOSTTHRUST_H
