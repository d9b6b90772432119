//===- Server.h - The language server ---------------------------*- C++ -*-===//
//
// One thread serves everything. Diagnostics are computed only when no message
// waits, so a burst of edits costs one translation.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SERVER_SERVER_H
#define HIPSHIFT_SERVER_SERVER_H

#include "Support/LLVM.h"

namespace hipshift {

/// Speaks the Language Server Protocol on standard input and output until the
/// editor leaves. Returns whether it asked for a shutdown first.
bool serveEditor(StringRef Version);

} // namespace hipshift

#endif // HIPSHIFT_SERVER_SERVER_H
