//===- Translators.h - One translator for each build system -----*- C++ -*-===//

#ifndef HIPSHIFT_BUILD_TRANSLATORS_H
#define HIPSHIFT_BUILD_TRANSLATORS_H

#include "Build/BuildFiles.h"

namespace hipshift {

extern const Rule BuildCMake, BuildMakefile, BuildSetupPy, BuildOtherSystem;

/// One file, and where its findings go.
struct BuildFile {
  const SourceFile &Source;
  std::vector<Finding> &Findings;
};

// The files of one build system are translated together. Each of the first two
// returns whether the result includes that system's support files.
bool translateCMakeFiles(ArrayRef<BuildFile> Files, StringRef Root,
                         const BuildOptions &Options);
bool translateMakefiles(ArrayRef<BuildFile> Files, StringRef Root,
                        const BuildOptions &Options);
/// Returns whether the result gives the compiler NvccHabitFlags, or nothing if
/// the script builds no PyTorch extension.
std::optional<bool> translateSetupPy(const BuildFile &File,
                                     const BuildOptions &Options);

/// The architectures that are built when the user names none, between blanks.
std::string defaultArchitectures(const BuildOptions &Options);

} // namespace hipshift

#endif // HIPSHIFT_BUILD_TRANSLATORS_H
