//===- Surroundings.h - The project around one file -------------*- C++ -*-===//
//
// What a file becomes depends on the files around it, and so does the place of
// its support headers.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_ENGINE_SURROUNDINGS_H
#define HIPSHIFT_ENGINE_SURROUNDINGS_H

#include "Source/Discovery.h"

namespace hipshift {

/// The nearest folder above the file \p Path that has support headers or a
/// settings file, if there is one.
std::optional<std::string> findProjectRoot(StringRef Path);

/// The files below that folder. With no project: the file's folder, and none.
Discovery surroundingsOf(StringRef Path, ArrayRef<std::string> Excludes);

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_SURROUNDINGS_H
