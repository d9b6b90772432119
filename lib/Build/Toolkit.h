//===- Toolkit.h - The CUDA toolkit's libraries and folders -----*- C++ -*-===//

#ifndef HIPSHIFT_BUILD_TOOLKIT_H
#define HIPSHIFT_BUILD_TOOLKIT_H

#include "Build/Rewrite.h"
#include <optional>

namespace hipshift {

struct Library {
  /// As after "-l" or "CUDA::". A final '*' stands for any rest.
  StringRef Cuda;
  /// As after "-l". Empty if nothing takes its place.
  StringRef Hip;
  StringRef Package;     ///< For CMake's find_package.
  StringRef CMakeTarget; ///< What the package defines, if there is one.
  /// Set if ROCm has no library with this interface.
  StringRef Advice;

  StringRef linkItem() const { return CMakeTarget.empty() ? Hip : CMakeTarget; }
  std::string unsupportedMessage(StringRef Spelling) const;
};

/// Null if \p Name is unknown. Ignores a "_static" or "_nocallback" suffix.
const Library *findLibrary(StringRef Name);

/// Whether \p Word is "nvcc", or a path to it.
bool isNvccPath(StringRef Word);

/// Warns if \p Word is one of NVIDIA's other programs.
void reportNvidiaTool(StringRef Word, Rewrite &Changes);

/// A usual place for the toolkit, such as "/usr/local/cuda-12.4", in \p Word.
/// Empty if there is none.
StringRef findToolkitPath(StringRef Word);

/// All such places in \p Text that the stand-in for the toolkit can take.
SmallVector<StringRef> findToolkitPaths(StringRef Text);

/// Whether \p Variable is a usual name for the toolkit's folder.
bool isToolkitVariable(StringRef Variable);

/// False if such a variable's \p Value is one of the project's own folders.
bool mayBeToolkit(StringRef Value);

/// Replaces \p Toolkit, a slice of \p Text, with \p Rocm, and any folder that
/// follows it with ROCm's.
void moveToRocm(StringRef Text, StringRef Toolkit, StringRef Rocm,
                Rewrite &Changes);

/// Translates the toolkit's usual places and its libraries' file names in
/// \p Text. Returns whether there is such a place.
bool translateToolkitPaths(StringRef Text, StringRef Rocm, Rewrite &Changes);

} // namespace hipshift

#endif // HIPSHIFT_BUILD_TOOLKIT_H
