//===- Continuations.h - Keeping a macro's backslashes in line --*- C++ -*-===//

#ifndef HIPSHIFT_ENGINE_CONTINUATIONS_H
#define HIPSHIFT_ENGINE_CONTINUATIONS_H

#include "Source/SourceFile.h"

namespace hipshift {

/// Adds to the sorted \p Edits what keeps the backslash of each line that they
/// change in its column, if a neighbouring line has its backslash there too.
void alignContinuations(std::vector<Edit> &Edits, const SourceFile &File);

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_CONTINUATIONS_H
