//===- Prelude.h - What stands in for the system's headers ------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_PRELUDE_H
#define HIPSHIFT_FACTS_PRELUDE_H

#include "Syntax/SyntaxFile.h"

namespace hipshift {

/// The files of Prelude/ as one, in which the build has expanded their macros.
const SyntaxFile &prelude();

} // namespace hipshift

#endif // HIPSHIFT_FACTS_PRELUDE_H
