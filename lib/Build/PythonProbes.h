//===- PythonProbes.h - How a script looks for nvcc -------------*- C++ -*-===//
//
// A script that finds no nvcc often leaves its GPU extension out in silence.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_BUILD_PYTHONPROBES_H
#define HIPSHIFT_BUILD_PYTHONPROBES_H

#include "Build/PythonSyntax.h"

namespace hipshift {

/// Whether the token at \p Index is a string that means the program nvcc, and
/// not the key of its flags or a message.
bool namesNvcc(ArrayRef<PythonToken> Tokens, size_t Index);

/// Whether the string at \p Index only serves to learn if nvcc is on PATH.
bool seeksNvccOnPath(ArrayRef<PythonToken> Tokens, size_t Index);

/// If a test that some `bin/nvcc` exists starts at \p First, its last token.
std::optional<size_t> endOfToolkitTest(ArrayRef<PythonToken> Tokens,
                                       size_t First);

/// Whether \p Rest, behind a shell command, gives it no more arguments.
bool endsCommand(StringRef Rest);

} // namespace hipshift

#endif // HIPSHIFT_BUILD_PYTHONPROBES_H
