//===- Generate.h - Putting a translation into a build folder ---*- C++ -*-===//
//
// The folder mirrors the whole file system. A build system thus knows where a
// source goes before it is translated, and every relative #include still holds.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_OUTPUT_GENERATE_H
#define HIPSHIFT_OUTPUT_GENERATE_H

#include "Engine/Translation.h"

namespace hipshift {

/// Writes /a/b.cu as DIRECTORY/a/b.cu. A file is touched only if it, or a
/// header that it includes, has changed: a build need only watch the sources.
/// Nothing is written if that would replace what no earlier run wrote.
std::vector<FileProblem> writeGenerated(const Translation &T,
                                        StringRef Directory);

/// A rule in Make's syntax, as compilers write for `-MD`.
std::string dependencyRule(StringRef Target, ArrayRef<std::string> Inputs);

} // namespace hipshift

#endif // HIPSHIFT_OUTPUT_GENERATE_H
