//===- Generate.cpp - Putting a translation into a build folder -----------===//

#include "Output/Generate.h"
#include "Support/AtomicWrite.h"
#include "Support/Paths.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace hipshift {

static bool holdsText(const std::string &Path, StringRef Text) {
  auto File = llvm::MemoryBuffer::getFile(Path);
  return File && (*File)->getBuffer() == Text;
}

static Error write(const std::string &Path, StringRef Text) {
  if (std::error_code Failure =
          llvm::sys::fs::create_directories(llvm::sys::path::parent_path(Path)))
    return llvm::errorCodeToError(Failure);
  return writeAtomically(Path, Text, defaultFileMode());
}

/// Removes the translations of headers whose originals are gone. They would
/// shadow a header that has moved to another include folder.
static std::vector<FileProblem>
removeOrphans(const Translation &T, StringRef Directory,
              ArrayRef<std::string> IncludeDirs) {
  std::vector<FileProblem> Problems;
  for (const SyntaxFile *File : T.tree().inputs()) {
    std::vector<std::string> Folders = IncludeDirs;
    Folders.emplace_back(llvm::sys::path::parent_path(File->path()));
    for (const Include &I : File->directives().Includes)
      for (StringRef Folder : Folders) {
        std::string Original = absolutePath(joinPath(Folder, I.path()));
        std::string Orphan = joinPath(Directory, Original);
        if (llvm::sys::fs::is_regular_file(Orphan) &&
            !llvm::sys::fs::exists(Original) && !I.path().contains("hipshift/"))
          if (std::error_code Failure = llvm::sys::fs::remove(Orphan))
            Problems.push_back(
                {Orphan, "cannot remove it: " + Failure.message()});
      }
  }
  return Problems;
}

std::vector<FileProblem> writeGenerated(const Translation &T,
                                        StringRef Directory,
                                        ArrayRef<std::string> IncludeDirs) {
  std::map<std::string, std::string> Texts;
  for (const auto &[Name, Text] : T.supportHeaders())
    Texts.emplace(joinPath(T.root(), Name), Text);
  auto IsStale = [&](const auto &File) {
    return !holdsText(joinPath(Directory, File.first), File.second);
  };
  bool SupportIsStale = llvm::any_of(Texts, IsStale);

  std::vector<FileProblem> Problems = removeOrphans(T, Directory, IncludeDirs);
  for (const Translation::Item &I : T.items())
    if (I.Result)
      Texts.emplace(I.Entry.Path, I.Result->text());
    else if (Expected<SourceFile> Excluded = SourceFile::read(I.Entry.Path))
      Texts.emplace(I.Entry.Path, Excluded->text());
    else
      Problems.push_back({I.Entry.Name, toString(Excluded.takeError())});

  llvm::SetVector<StringRef> Stale;
  for (const auto &File : Texts)
    if (SupportIsStale || IsStale(File))
      Stale.insert(File.first);
  for (size_t Next = 0; Next < Stale.size(); ++Next)
    if (auto File = llvm::expectedToOptional(T.tree().load(Stale[Next])))
      for (const SyntaxFile *Includer : T.tree().includers(**File))
        Stale.insert(Includer->path());

  // Write includers first: if the run is killed, the header is still stale.
  for (StringRef Path : llvm::reverse(Stale)) {
    std::string To = joinPath(Directory, Path);
    if (Error Failure = write(To, Texts[Path.str()]))
      Problems.push_back({To, toString(std::move(Failure))});
  }
  return Problems;
}

static std::string escapeForMake(StringRef Path) {
  std::string Escaped;
  for (char C : Path) {
    if (C == ' ' || C == '#' || C == '$')
      Escaped += C == '$' ? '$' : '\\';
    Escaped += C;
  }
  return Escaped;
}

std::string dependencyRule(StringRef Target, ArrayRef<std::string> Inputs) {
  std::string Rule = escapeForMake(Target) + ":";
  for (const std::string &Input : Inputs)
    Rule += " \\\n  " + escapeForMake(Input);
  Rule += "\n";
  // Empty rules keep Make from failing when a header is deleted.
  for (const std::string &Input : Inputs)
    Rule += escapeForMake(Input) + ":\n";
  return Rule;
}

} // namespace hipshift
