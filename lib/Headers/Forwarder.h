//===- Forwarder.h - Headers that stand for support headers -----*- C++ -*-===//

#ifndef HIPSHIFT_HEADERS_FORWARDER_H
#define HIPSHIFT_HEADERS_FORWARDER_H

#include "Support/LLVM.h"
#include <string>

namespace hipshift {

/// The text of a header at \p Path that only includes the one at \p Target.
std::string forwarderText(StringRef Path, StringRef Target);

/// Whether the file at \p Path is one. Its folder is not the top of a project.
bool isForwarder(StringRef Path);

} // namespace hipshift

#endif // HIPSHIFT_HEADERS_FORWARDER_H
