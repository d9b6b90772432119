//===- Output.cpp - Putting a translation somewhere -----------------------===//

#include "Output/Output.h"
#include "Headers/Stamp.h"
#include "Headers/SupportHeaders.h"
#include "Source/Diff.h"
#include "Source/Transaction.h"
#include "Support/AtomicWrite.h"
#include "Support/Enclosing.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace hipshift {
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static void note(std::vector<FileProblem> &Problems, StringRef Name,
                 Error Failure) {
  if (Failure)
    Problems.push_back({Name.str(), toString(std::move(Failure))});
}

Error makeDirectory(StringRef Path) {
  std::error_code Failure = fs::create_directories(Path, true, fs::all_all);
  if (!Failure && !fs::is_directory(Path))
    Failure = std::make_error_code(std::errc::not_a_directory);
  if (Failure)
    return llvm::createStringError("cannot create '" + Path +
                                   "': " + Failure.message());
  return Error::success();
}

static bool isChanged(const Translation::Item &I) {
  return I.Result && !I.Result->Edits.empty();
}

static Error writeFile(const Translation::Item &I, StringRef To) {
  if (!I.Result)
    return copyAtomically(I.Entry.Path, To);
  // Standard input has no mode.
  llvm::ErrorOr<fs::perms> Mode = fs::getPermissions(I.Entry.Path);
  return writeAtomically(To, I.Result->text(),
                         Mode ? *Mode : defaultFileMode());
}

static Error mirror(const Translation::Item &I, StringRef To) {
  if (I.Entry.What == TreeEntry::Kind::Directory)
    return makeDirectory(To);
  if (Error Failure = makeDirectory(path::parent_path(To)))
    return Failure;
  return I.Entry.What == TreeEntry::Kind::Link ? copyLink(I.Entry.Path, To)
                                               : writeFile(I, To);
}

static std::optional<std::string> currentText(StringRef Path) {
  if (!fs::is_regular_file(Path))
    return std::nullopt;
  std::optional<SourceFile> File =
      llvm::expectedToOptional(SourceFile::read(Path));
  return File ? std::optional(File->text().str()) : std::nullopt;
}

std::vector<FileProblem> writeSupportHeaders(ArrayRef<EmbeddedFile> Headers,
                                             StringRef Root) {
  std::vector<FileProblem> Problems;
  std::vector<std::pair<std::string, std::string>> Updates;
  for (const EmbeddedFile &Header : Headers) {
    const std::string Path = joinPath(Root, Header.Name);
    const StringRef Top = Header.Name.split('/').first;
    Expected<std::optional<std::string>> Text = updatedText(Header, Root);
    if (!Text)
      note(Problems, Path, Text.takeError());
    else if (*Text && fs::is_symlink_file(joinPath(Root, Top)))
      Problems.push_back(
          {Path, "'" + Top.str() +
                     "' is a link, which is never written through; remove it"});
    else if (*Text)
      Updates.emplace_back(Path, std::move(**Text));
  }
  // The headers of two versions may not fit together.
  if (!Problems.empty())
    return Problems;
  for (const auto &[Path, Text] : Updates)
    if (Error Failure = makeDirectory(path::parent_path(Path)))
      note(Problems, Path, std::move(Failure));
    else
      note(Problems, Path, writeAtomically(Path, Text, defaultFileMode()));
  return Problems;
}

std::vector<FileProblem> writeMirror(const Translation &T,
                                     StringRef Directory) {
  std::vector<FileProblem> Problems;
  if (Error Failure = makeDirectory(Directory))
    return {{Directory.str(), toString(std::move(Failure))}};
  for (const Translation::Item &I : T.items())
    note(Problems, I.Entry.Name,
         mirror(I, joinPath(Directory, relativePath(T.newPath(I), T.root()))));
  llvm::append_range(Problems,
                     writeSupportHeaders(T.supportHeaders(), Directory));
  return Problems;
}

std::vector<FileProblem> writeAs(const Translation &T, StringRef Path) {
  std::string To = absolutePath(Path);
  std::vector<FileProblem> Problems =
      writeSupportHeaders(T.supportHeaders(), path::parent_path(To));
  for (const Translation::Item &I : T.items())
    if (I.Result)
      note(Problems, I.Entry.Name, mirror(I, To));
  return Problems;
}

/// The support headers that runs on subfolders have left, by those folders.
static std::map<std::string, std::set<std::string>>
innerSupportHeaders(const Translation &T) {
  std::map<std::string, std::set<std::string>> Found;
  for (const Translation::Item &I : T.items())
    if (const auto [Folder, Name] =
            StringRef(I.Entry.Path).rsplit("/hipshift/");
        I.isTranslated() && Folder != T.root() && isWithin(Folder, T.root()) &&
        !Name.empty() && I.Result->Original->text().contains("hipshift: off"))
      Found[Folder.str()].insert(("hipshift/" + Name).str());
  return Found;
}

std::vector<FileProblem> writeInPlace(const Translation &T) {
  if (T.mayHoldIgnored())
    return {{T.root().str(),
             "git cannot tell which files it ignores here, and could not bring "
             "those back; make 'git status' work, or name the files"}};
  // Headers first, so that no translated file is ever without them.
  std::vector<FileProblem> Problems =
      writeSupportHeaders(T.supportHeaders(), T.root());
  for (const auto &[Folder, Names] : innerSupportHeaders(T))
    llvm::append_range(Problems,
                       writeSupportHeaders(withDependencies(Names), Folder));
  Transaction Files(T.root());
  llvm::StringSet<> Staged;
  for (const Translation::Item &I : T.items()) {
    if (isTemporary(I.Entry.Path)) // A run that was killed has left it.
      std::ignore = fs::remove(I.Entry.Path);
    if (!isChanged(I))
      continue;
    // Write through a link given on the command line, so it stays a link.
    SmallString<256> Real;
    if (std::error_code Failure = fs::real_path(I.Entry.Path, Real))
      note(Problems, I.Entry.Name, llvm::errorCodeToError(Failure));
    else if (Staged.insert(Real).second)
      note(Problems, I.Entry.Name,
           Files.stage(Real, I.Result->Original->text(), I.Result->text()));
  }
  if (Problems.empty())
    Problems = Files.commit();
  // After a failure keep the old names: a later run needs them for #includes.
  if (!Problems.empty())
    return Problems;
  for (const Translation::Item &I : T.items())
    if (StringRef New = T.newPath(I); New != I.Entry.Path)
      if (std::error_code Failure = fs::rename(I.Entry.Path, New))
        Problems.push_back(
            {I.Entry.Name, "cannot rename it: " + Failure.message()});
  return Problems;
}

static std::string patchBase(StringRef Root) {
  std::string Here = absolutePath(".");
  return findWorkTree(Root).value_or(isWithin(Root, Here) ? Here : Root.str());
}

std::vector<FileProblem> printPatch(const Translation &T, raw_ostream &Out) {
  std::string Base = patchBase(T.root());
  for (const Translation::Item &I : T.items())
    if (isChanged(I) || T.newPath(I) != I.Entry.Path)
      printRenameDiff(Out, relativePath(I.Entry.Path, Base),
                      relativePath(T.newPath(I), Base),
                      I.Result ? I.Result->Original->text() : "",
                      I.Result ? ArrayRef(I.Result->Edits) : ArrayRef<Edit>());
  std::vector<FileProblem> Problems;
  for (const EmbeddedFile &Header : T.supportHeaders()) {
    const std::string Path = joinPath(T.root(), Header.Name);
    Expected<std::optional<std::string>> Text = updatedText(Header, T.root());
    const std::optional<std::string> Old = currentText(Path);
    if (!Text)
      note(Problems, Path, Text.takeError());
    else if (*Text && Old)
      printDiff(Out, relativePath(Path, Base), *Old,
                Edit{{0, unsigned(Old->size())}, **Text});
    else if (*Text)
      printNewFileDiff(Out, relativePath(Path, Base), **Text);
  }
  return Problems;
}

} // namespace hipshift
