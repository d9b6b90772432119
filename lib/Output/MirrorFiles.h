//===- MirrorFiles.h - What an output tree is to hold -----------*- C++ -*-===//

#ifndef HIPSHIFT_OUTPUT_MIRRORFILES_H
#define HIPSHIFT_OUTPUT_MIRRORFILES_H

#include "Engine/Translation.h"
#include "Output/MirrorState.h"

namespace hipshift {

struct MirrorFile {
  /// What it is made from. Null for a generated file, which has Text.
  const Translation::Item *From = nullptr;
  std::string Text;
  /// Whether it is written again after the user has deleted it.
  bool IsRequired = false;

  bool isFolder() const {
    return From && From->Entry.What == TreeEntry::Kind::Directory;
  }
};

/// The contents and mode that a MirrorFile is to have.
struct MirrorContent {
  Fingerprint Content;
  llvm::sys::fs::perms Mode;
  /// Absent for links, and for data that is binary or large.
  std::optional<std::string> Text;

  static Expected<MirrorContent> read(const MirrorFile &File);
};

class MirrorFiles {
public:
  /// \p Generated takes the place of upstream's files of the same names.
  /// With \p OnlyName, the one file of \p T gets that name.
  MirrorFiles(const Translation &T, ArrayRef<EmbeddedFile> Generated,
              StringRef OnlyName = "");

  /// By path in the tree, so a folder comes before its contents.
  const std::map<std::string, MirrorFile, std::less<>> &all() const {
    return Files;
  }
  /// Whether this run listed the input folder in which \p Name would lie. If
  /// so, its absence from all() means that upstream lacks it.
  bool covers(StringRef Name) const;
  /// Upstream's files that lie where a support header belongs.
  ArrayRef<FileProblem> clashes() const { return Clashes; }

private:
  std::map<std::string, MirrorFile, std::less<>> Files;
  /// The folders that were walked, and whether each could be listed.
  llvm::StringMap<bool> Walked;
  std::vector<FileProblem> Clashes;
};

} // namespace hipshift

#endif // HIPSHIFT_OUTPUT_MIRRORFILES_H
