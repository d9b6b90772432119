//===- Defines.h - Macros that only some files of a build get ---*- C++ -*-===//

#ifndef HIPSHIFT_CORE_DEFINES_H
#define HIPSHIFT_CORE_DEFINES_H

#include "Support/LLVM.h"

namespace hipshift {

/// Put before NAME=VALUE in a list of defines, it makes the definition one that
/// a file may or may not see, as if it stood in an #if.
constexpr StringLiteral OptionalDefineMark = "?";

} // namespace hipshift

#endif // HIPSHIFT_CORE_DEFINES_H
