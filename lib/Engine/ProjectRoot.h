//===- ProjectRoot.h - The project around one file --------------*- C++ -*-===//
//
// What a file becomes depends on the files around it, and so does the place of
// its support headers.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_ENGINE_PROJECTROOT_H
#define HIPSHIFT_ENGINE_PROJECTROOT_H

#include "Core/Options.h"
#include "Source/Discovery.h"

namespace hipshift {

/// The nearest folder above the file \p Path that has support headers or a
/// settings file, if there is one.
std::optional<std::string> findProjectRoot(StringRef Path);

/// The files below that folder. With no project: the file's folder, and none.
Discovery projectAround(StringRef Path, ArrayRef<std::string> Excludes);

/// The options for a file or folder when there are no flags.
Expected<TranslationOptions> optionsForPath(StringRef Path);

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_PROJECTROOT_H
