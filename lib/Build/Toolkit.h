//===- Toolkit.h - The CUDA toolkit's libraries and folders -----*- C++ -*-===//

#ifndef HIPSHIFT_BUILD_TOOLKIT_H
#define HIPSHIFT_BUILD_TOOLKIT_H

#include "Source/LLVM.h"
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

/// Knows the static variants too.
const Library *findLibrary(StringRef Name);

/// A mention of a library's file, such as "libcudart.so.12", in \p Word.
std::optional<std::pair<StringRef, const Library *>>
findLibraryFile(StringRef Word);

/// A usual place for the toolkit, such as "/usr/local/cuda-12.4", in \p Word.
/// Empty if there is none.
StringRef findToolkitPath(StringRef Word);

/// Whether \p Variable is a usual name for the toolkit's folder.
bool isToolkitVariable(StringRef Variable);

struct ToolkitFolder {
  StringRef Cuda; ///< The start of the text that was given.
  StringRef Rocm; ///< "/include" or "/lib".
};

/// The folder of headers or libraries that \p Rest, which follows the toolkit's
/// path, starts with.
std::optional<ToolkitFolder> findToolkitFolder(StringRef Rest);

} // namespace hipshift

#endif // HIPSHIFT_BUILD_TOOLKIT_H
