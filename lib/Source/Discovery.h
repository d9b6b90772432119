//===- Discovery.h - Finding the files to work on ---------------*- C++ -*-===//

#ifndef HIPSHIFT_SOURCE_DISCOVERY_H
#define HIPSHIFT_SOURCE_DISCOVERY_H

#include "Support/LLVM.h"
#include <string>
#include <vector>

namespace hipshift {

/// Why a file or folder is not translated.
enum class Skip : uint8_t {
  None,
  Excluded,
  Ignored, ///< By git, which could not bring it back.
  Submodule,
  BuildFolder,
  Packages,    ///< A folder of installed packages, such as node_modules.
  Link,        ///< To a source outside the inputs.
  UnknownKind, ///< It holds CUDA, but nothing says that it is a source.
};

struct TreeEntry {
  enum class Kind {
    Source, ///< To be translated.
    Other,  ///< A regular file that a mirror copies as it is.
    Link,   ///< Never followed, so a walk cannot loop or leave the tree.
    Directory,
  };

  Kind What;
  std::string Path; ///< Absolute.
  std::string Name; ///< As the user would write it, for messages.
  Skip Skipped = Skip::None;

  bool isSkipped() const { return Skipped != Skip::None; }
  bool isMirrored() const { return Skipped != Skip::BuildFolder; }
};

/// Something that went wrong with one file and did not stop the others.
struct FileProblem {
  std::string Name;
  std::string Message;
};

struct Discovery {
  /// The deepest directory that holds every input.
  std::string Root;
  /// Sorted by path, so a directory comes before its contents.
  std::vector<TreeEntry> Entries;
  /// By name. Some have their files among the entries.
  std::vector<std::pair<std::string, Skip>> SkippedFolders;
  std::vector<FileProblem> Problems;
  /// Whether git could not say which files it ignores.
  bool MayHoldIgnored = false;
};

/// Walks \p Paths. A file that is named outright is a source whatever its
/// extension. An exclude matches a file or folder by its name, or by its path
/// below an input, below the project's top, or as typed. \p Output, if not
/// empty, is never entered. Without one, the files that git ignores and those
/// of submodules are skipped, since a run may rewrite them.
Expected<Discovery> discover(ArrayRef<std::string> Paths,
                             ArrayRef<std::string> Excludes, StringRef Output);

} // namespace hipshift

#endif // HIPSHIFT_SOURCE_DISCOVERY_H
