//===- Dependence.h - Types that only an instantiation has ------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_DEPENDENCE_H
#define HIPSHIFT_FACTS_DEPENDENCE_H

#include "Syntax/TranslationUnit.h"

namespace hipshift {

/// Whether tokens show that the type of \p Expression, in the unit's file,
/// depends on a parameter of a template around it. No parse can tell
/// such a type.
bool isPlainlyDependent(TokenRange Expression, const TranslationUnit &Unit);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DEPENDENCE_H
