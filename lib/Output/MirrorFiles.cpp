//===- MirrorFiles.cpp - What an output tree is to hold -------------------===//

#include "Output/MirrorFiles.h"
#include "Headers/Stamp.h"
#include "RuleKit/PortableEdits.h"
#include "Support/AtomicWrite.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace hipshift {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static Expected<MirrorContent> readCopy(const TreeEntry &Entry,
                                        const fs::file_status &Status) {
  // Only small files keep their text for merging; large ones slow every run.
  uint64_t LargestMerged = languageOf(Entry.Path) ? 16 << 20 : 256 << 10;
  if (Entry.What != TreeEntry::Kind::Link && Status.getSize() <= LargestMerged)
    if (auto File = llvm::expectedToOptional(SourceFile::read(Entry.Path)))
      return MirrorContent{Fingerprint::ofText(File->text()),
                           Status.permissions(), File->text().str()};
  // A link given on the command line is copied as the file that it points to.
  SmallString<256> Path(Entry.Path);
  if (Entry.What != TreeEntry::Kind::Link && fs::is_symlink_file(Path))
    std::ignore = fs::real_path(Entry.Path, Path);
  Expected<Fingerprint> Content = Fingerprint::ofPath(Path);
  if (!Content)
    return Content.takeError();
  return MirrorContent{*Content, Status.permissions()};
}

Expected<MirrorContent> MirrorContent::read(const MirrorFile &File) {
  if (!File.From)
    return MirrorContent{Fingerprint::ofText(File.Text), defaultFileMode(),
                         File.Text};
  const auto &[Entry, Result] = *File.From;
  fs::file_status Status;
  std::error_code Failure =
      fs::status(Entry.Path, Status, Entry.What != TreeEntry::Kind::Link);
  if (!File.From->isTranslated())
    return Failure ? llvm::errorCodeToError(Failure) : readCopy(Entry, Status);
  std::string Text = Result->text();
  // Standard input has no mode.
  return MirrorContent{Fingerprint::ofText(Text),
                       Failure ? defaultFileMode() : Status.permissions(),
                       std::move(Text)};
}

MirrorFiles::MirrorFiles(const Translation &T, ArrayRef<EmbeddedFile> Generated,
                         StringRef OnlyName) {
  llvm::StringSet<> Troubled;
  for (const FileProblem &Problem : T.problems())
    Troubled.insert(Problem.Name);
  for (const Translation::Item &I : T.items()) {
    std::string Name = OnlyName.empty() ? relativePath(T.newPath(I), T.root())
                                        : OnlyName.str();
    bool IsFolder = I.Entry.What == TreeEntry::Kind::Directory;
    if (IsFolder)
      Walked[Name] = !Troubled.contains(I.Entry.Name);
    if (!Name.empty() && I.Entry.isMirrored())
      Files[Name] = {.From = &I, .IsRequired = !covers(Name)};
  }

  for (const EmbeddedFile &Header : T.supportHeaders()) {
    MirrorFile &File = Files[Header.Name.str()];
    Expected<std::optional<std::string>> Text =
        File.From && Header.Name != portable::Header
            ? updatedText(Header, T.root())
            : std::optional(stamped(Header));
    if (!Text)
      Clashes.push_back({File.From->Entry.Name, toString(Text.takeError())});
    else if (*Text)
      File = {.Text = std::move(**Text), .IsRequired = true};
  }
  for (const EmbeddedFile &File : Generated)
    Files[File.Name.str()] = {.Text = File.Text.str(), .IsRequired = true};
}

bool MirrorFiles::covers(StringRef Name) const {
  while (!Name.empty()) {
    Name = path::parent_path(Name);
    if (auto Folder = Walked.find(Name); Folder != Walked.end())
      return Folder->second;
  }
  return false;
}

} // namespace hipshift
