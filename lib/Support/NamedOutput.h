//===- NamedOutput.h - Writing where a flag says ----------------*- C++ -*-===//
//
// An atomic write would put a file in the place of /dev/stdout or /dev/null.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SUPPORT_NAMEDOUTPUT_H
#define HIPSHIFT_SUPPORT_NAMEDOUTPUT_H

#include "Support/LLVM.h"

namespace hipshift {

/// Whether \p Path is a link, a pipe or a device.
bool leadsElsewhere(StringRef Path);

/// Writes into what leads elsewhere, as a shell's `>` does. Any other file is
/// replaced atomically.
Error writeNamedOutput(StringRef Path, StringRef Text);

} // namespace hipshift

#endif // HIPSHIFT_SUPPORT_NAMEDOUTPUT_H
