//===- SharedVariables.h - Variables in shared memory -----------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_SHAREDVARIABLES_H
#define HIPSHIFT_FACTS_SHAREDVARIABLES_H

#include "Facts/Facts.h"

namespace hipshift {

/// The size of the `__shared__` variables in the body of \p Kernel, which is an
/// expression that names a kernel.
std::optional<uint64_t> staticSharedBytes(Facts &F, TokenRange Kernel);

/// The names of the `__shared__` variables around \p Sites whose construction
/// or destruction does something, in any instantiation that the unit makes.
std::vector<const Token *>
sharedObjectsWithConstructors(Facts &F, ArrayRef<const Token *> Sites);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_SHAREDVARIABLES_H
