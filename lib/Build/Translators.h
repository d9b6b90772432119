//===- Translators.h - One translator for each build system -----*- C++ -*-===//

#ifndef HIPSHIFT_BUILD_TRANSLATORS_H
#define HIPSHIFT_BUILD_TRANSLATORS_H

#include "Build/BuildFiles.h"

namespace hipshift {

extern const Rule BuildCMake, BuildMakefile, BuildSetupPy, BuildOtherSystem,
    BuildVendored;

/// One file, and where its findings go.
struct BuildFile {
  const SourceFile &Source;
  std::vector<Finding> &Findings;
};

/// How a build comes to use AMD's compiler.
enum class BuildRoute {
  None, ///< It has nothing to do with CUDA.
  Rewritten,
  AsItIs, ///< With the stand-in for nvcc.
};

/// The route of an earlier translation, of which \p Files then mention one of
/// the two marks. Failing that, \p WantsStandIn decides.
BuildRoute chooseRoute(ArrayRef<BuildFile> Files, StringRef RewrittenMark,
                       StringRef AsItIsMark, bool WantsStandIn);

// The files of one build system are translated together.
BuildRoute translateCMakeFiles(ArrayRef<BuildFile> Files, StringRef Root,
                               const BuildOptions &Options);
BuildRoute translateMakefiles(ArrayRef<BuildFile> Files, StringRef Root,
                              const BuildOptions &Options);
/// Returns whether the result gives the compiler NvccHabitFlags, or nothing if
/// the script builds no PyTorch extension. Unless \p IsForTorch, it only
/// renames sources and reports nvcc.
std::optional<bool> translateSetupPy(const BuildFile &File,
                                     const BuildOptions &Options,
                                     bool IsForTorch);

/// Limits nesting, since the translators recurse and rescan at each level.
bool reportDeepNesting(const BuildFile &File, const Rule &Under);

bool isOfOtherSystem(StringRef Path);
/// \p Files are of other systems, or shell scripts. Returns whether a finding
/// names the stand-in for nvcc.
bool reportOtherSystems(ArrayRef<BuildFile> Files, StringRef Root,
                        const BuildOptions &Options, bool HasTranslatedBuild);

/// The folders of other projects' libraries that have a HIP build of their own.
std::vector<std::string> findVendoredLibraries(ArrayRef<BuildFile> Files,
                                               StringRef Root);

/// The architectures that are built when the user names none, between blanks.
std::string defaultArchitectures(const BuildOptions &Options);

} // namespace hipshift

#endif // HIPSHIFT_BUILD_TRANSLATORS_H
