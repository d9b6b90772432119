//===- BuildFiles.h - Translating a tree's build files ----------*- C++ -*-===//
//
// CMake files, Makefiles and the setup.py of a PyTorch extension are read by
// small parsers of our own and changed by byte ranges, as sources are. They are
// translated together, since one file sets up what another uses.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_BUILD_BUILDFILES_H
#define HIPSHIFT_BUILD_BUILDFILES_H

#include "Core/Finding.h"
#include "Core/Rule.h"
#include "Core/Target.h"
#include "Source/SourceFile.h"
#include "Support/EmbeddedFile.h"

namespace hipshift {

struct BuildOptions {
  /// Its architectures are built when the user names none.
  Target For;
  /// Keeps the CUDA build, and adds an option that selects HIP.
  bool Portable = false;
  /// Whether the sources named .cu become .hip.
  bool RenameSources = false;
  unsigned Jobs = 0; ///< 0 is one for each core.
  /// The paths of the headers that use PyTorch's own names for CUDA.
  std::vector<std::string> TorchHeaders;
  /// The paths of all sources and headers.
  std::vector<std::string> Sources;
  /// Whether a C++ source must go to AMD's compiler, which the stand-in sees
  /// to.
  bool HostSourcesNeedHip = false;
};

struct BuildTranslation {
  /// One list for each input file, sorted by place. No two fixes overlap.
  std::vector<std::vector<Finding>> Findings;
  /// What the translated files include. These must lie in the root.
  std::vector<EmbeddedFile> SupportFiles;
  /// Whether there is a build, and each gives the compiler NvccHabitFlags.
  bool KeepsHabits = false;
  /// The folders of other projects' libraries that support HIP themselves, and
  /// of copies of CUB.
  std::vector<std::string> LeftAlone;
};

/// Whether a build file or a flag speaks of relocatable device code.
bool mayLinkDeviceCode(StringRef Text);

/// Goes by the file's name alone.
bool isBuildFile(StringRef Path);
bool isShellScript(StringRef Path);
/// Also any Python module or shell script, since only its text tells whether it
/// builds.
inline bool mayBeBuildFile(StringRef Path) {
  return Path.ends_with(".py") || isShellScript(Path) || isBuildFile(Path);
}

/// The rules that the findings name, sorted by id. They have no Check.
ArrayRef<const Rule *> buildRules();

/// The paths of \p Files and \p Root are absolute, and the files lie below it.
BuildTranslation translateBuildFiles(ArrayRef<const SourceFile *> Files,
                                     StringRef Root,
                                     const BuildOptions &Options);

} // namespace hipshift

#endif // HIPSHIFT_BUILD_BUILDFILES_H
