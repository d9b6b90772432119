//===- Prelude.h - What stands in for the system's headers ------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_PRELUDE_H
#define HIPSHIFT_FACTS_PRELUDE_H

#include "Syntax/TranslationUnit.h"

namespace hipshift {

/// The files of Prelude/ as one, in which the build has expanded their macros.
const SyntaxFile &prelude();

/// All the files that a parse of \p Unit can read.
SmallVector<const SyntaxFile *> withPrelude(const TranslationUnit &Unit);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_PRELUDE_H
