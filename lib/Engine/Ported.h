//===- Ported.h - Telling HIP files from CUDA files -------------*- C++ -*-===//

#ifndef HIPSHIFT_ENGINE_PORTED_H
#define HIPSHIFT_ENGINE_PORTED_H

#include "Core/Target.h"
#include "Mappings/Mappings.h"
#include "Syntax/SyntaxFile.h"

namespace hipshift {

/// Whether \p File includes HIP's headers, and has nothing left that only CUDA
/// could mean. Its headers do not count: one may be translated before it is.
bool isPorted(const SyntaxFile &File, const Mappings &Names, const Target &For);

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_PORTED_H
