//===- HipNames.h - What only HIP code names --------------------*- C++ -*-===//

#ifndef HIPSHIFT_ENGINE_HIPNAMES_H
#define HIPSHIFT_ENGINE_HIPNAMES_H

#include "Mappings/Mappings.h"

namespace hipshift {

/// Whether \p Path, as in an #include, is one of ROCm's headers.
bool isHipHeader(StringRef Path);

/// Whether \p Name belongs to HIP, to one of its libraries or to AMD's
/// compiler.
bool isHipName(StringRef Name, const Mappings &Names);

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_HIPNAMES_H
