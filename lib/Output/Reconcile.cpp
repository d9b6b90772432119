//===- Reconcile.cpp - What to do about one file of an output tree --------===//

#include "Output/Reconcile.h"
#include "Headers/Stamp.h"
#include "RuleKit/PortableEdits.h"
#include "Support/AtomicWrite.h"
#include "Support/LineMerge.h"
#include <filesystem>

namespace hipshift {

namespace fs = llvm::sys::fs;
using Kind = Fingerprint::Kind;
using Outcome = Reconciled::Outcome;

/// Nothing reads a pending file before it is complete, so this is not atomic.
static std::error_code prepare(const MirrorFile &File, const MirrorContent &New,
                               StringRef To) {
  if (New.Text)
    return createFile(To, *New.Text, New.Mode);
  std::error_code Failure;
  if (New.Content.What == Kind::Link)
    std::filesystem::copy_symlink(File.From->Entry.Path, To.str(), Failure);
  else if (std::filesystem::copy_file(File.From->Entry.Path, To.str(), Failure))
    Failure = fs::setPermissions(To, New.Mode);
  return Failure;
}

static Record recordOf(const MirrorContent &New, const Record *Last) {
  bool IsAsLast = Last && Last->Content == New.Content;
  Record Next = IsAsLast ? *Last : Record{New.Content};
  if (!IsAsLast && New.Text)
    Next.keepText(*New.Text);
  Next.IsOrphan = false;
  Next.IsExecutable =
      New.Content.What == Kind::File && New.Mode & fs::owner_exe;
  return Next;
}

/// Keeps the user's mode, unless upstream has changed the executable bit.
static Expected<fs::perms> updateMode(StringRef Path, const Record &Last,
                                      const Record &Next) {
  llvm::ErrorOr<fs::perms> Old = fs::getPermissions(Path);
  if (!Old)
    return llvm::errorCodeToError(Old.getError());
  if (Last.IsExecutable == Next.IsExecutable)
    return *Old;
  auto WhoReads = fs::perms((*Old & fs::all_read) >> 2);
  fs::perms New = Next.IsExecutable ? *Old | WhoReads : *Old & ~fs::all_exe;
  if (std::error_code Failure = fs::setPermissions(Path, New))
    return llvm::errorCodeToError(Failure);
  return New;
}

static std::vector<FileProblem> markedConflicts(StringRef Path, StringRef Text,
                                                StringRef Message) {
  std::vector<FileProblem> Found;
  for (unsigned Line : findConflicts(Text))
    Found.push_back({(Path + ":" + Twine(Line)).str(), Message.str()});
  return Found;
}

static Expected<Reconciled> keepEdits(const MirrorContent &New,
                                      const Record &Last, Record Next,
                                      StringRef Path, StringRef Pending) {
  Reconciled Result{Outcome::Edited, std::move(Next)};
  std::optional<SourceFile> Edited;
  if (kindAt(Path) == Kind::File && !Last.CompressedText.empty())
    Edited = llvm::expectedToOptional(SourceFile::read(Path));
  if (Edited) {
    Result.MayNeedSupport = Edited->text().contains("hipshift/");
    Result.Conflicts = markedConflicts(
        Path, Edited->text(),
        "this conflict is still open, and the file follows upstream no "
        "further; resolve it and run again");
  }
  if (!Result.Conflicts.empty())
    Result.Next = Last;
  if (!Result.Conflicts.empty() || Last.Content == New.Content)
    return Result;

  std::optional<std::string> Base = Last.text();
  if (!Edited || !Base || !New.Text) {
    Result.Conflicts.push_back(
        {Path.str(), "it changed both here and upstream, and is not text that "
                     "can be merged; yours was kept, so compare the two"});
    return Result;
  }
  std::string Merged = mergeLines(*Base, Edited->text(), *New.Text);
  if (Merged == Edited->text())
    return Result;
  Result.What = Outcome::Merged;
  Result.Conflicts =
      markedConflicts(Path, Merged,
                      "hand edits conflict with upstream; keep what is right "
                      "and remove the markers");
  if (std::error_code Failure = createFile(Pending, Merged, New.Mode))
    return llvm::errorCodeToError(Failure);
  return Result;
}

/// Whether a file that has no record holds nothing of the user's: it is empty,
/// as from mktemp, or it is a support header from a run that kept no records.
static bool isDisposable(const MirrorFile &File, StringRef Path) {
  const std::optional<SourceFile> Present =
      kindAt(Path) == Kind::File
          ? llvm::expectedToOptional(SourceFile::read(Path))
          : std::nullopt;
  return Present && File.IsRequired &&
         (Present->text().empty() ||
          (!File.From &&
           (isUnedited(Present->text()) || Path.ends_with(portable::Header))));
}

Expected<Reconciled> reconcile(const MirrorFile &File, const Record *Last,
                               StringRef Path, StringRef Pending) {
  Expected<MirrorContent> New = MirrorContent::read(File);
  if (!New)
    return llvm::createFileError(File.From->Entry.Name, New.takeError());
  Expected<Fingerprint> OnDisk = Fingerprint::ofPath(Path);
  if (!OnDisk)
    return OnDisk.takeError();
  Record Next = recordOf(*New, Last);
  if (Last && OnDisk->What == Kind::File && New->Content.What == Kind::File)
    if (Error Failure = updateMode(Path, *Last, Next).moveInto(New->Mode))
      return Failure;

  if (*OnDisk == New->Content)
    return Reconciled{Outcome::Current, std::move(Next)};
  if (OnDisk->What == Kind::Missing) {
    if (Last && !File.IsRequired)
      return Reconciled{Outcome::Deleted, std::move(Next)};
  } else if (!Last) {
    if (!isDisposable(File, Path))
      return Reconciled{
          .What = Outcome::Foreign,
          .Conflicts = {{Path.str(), "hipshift did not write this, so it was "
                                     "kept; move it away and run again"}}};
  } else if (*OnDisk != Last->Content) {
    return keepEdits(*New, *Last, std::move(Next), Path, Pending);
  }
  if (std::error_code Failure = prepare(File, *New, Pending))
    return llvm::errorCodeToError(Failure);
  return Reconciled{Outcome::Written, std::move(Next)};
}

} // namespace hipshift
