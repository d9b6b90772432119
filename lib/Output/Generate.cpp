//===- Generate.cpp - Putting a translation into a build folder -----------===//

#include "Output/Generate.h"
#include "Output/MirrorState.h"
#include "Output/Output.h"
#include "Support/AtomicWrite.h"
#include "Support/Paths.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift {

namespace fs = llvm::sys::fs;

/// Texts, by the absolute paths of their originals.
using Texts = std::map<std::string, std::string, std::less<>>;

static bool holds(StringRef Path, const Fingerprint &Content) {
  return llvm::expectedToOptional(Fingerprint::ofPath(Path)) == Content;
}

/// The files that differ from those in \p Directory, and then their includers.
static llvm::SetVector<StringRef>
staleFiles(const Translation &T, const Texts &Wanted, StringRef Directory) {
  llvm::SetVector<StringRef> Stale;
  for (const auto &[Path, Text] : Wanted)
    if (!holds(joinPath(Directory, Path), Fingerprint::ofText(Text)))
      Stale.insert(Path);
  if (llvm::any_of(T.supportHeaders(), [&](const EmbeddedFile &Header) {
        return Stale.contains(joinPath(T.root(), Header.Name));
      }))
    Stale.insert_range(llvm::make_first_range(Wanted));
  for (size_t Next = 0; Next < Stale.size(); ++Next)
    if (auto File = llvm::expectedToOptional(T.tree().load(Stale[Next])))
      for (const SyntaxFile *Includer : T.tree().includers(**File))
        if (Wanted.contains(Includer->path()))
          Stale.insert(Includer->path());
  return Stale;
}

/// Fails unless the file \p Name is missing, or is as \p Known records it.
static Error checkDisposable(StringRef Directory, StringRef Name,
                             const Records &Known) {
  const std::string Path = joinPath(Directory, Name);
  const auto Last = Known.find(Name);
  if (kindAt(Path) == Fingerprint::Kind::Missing)
    return Error::success();
  if (Last == Known.end())
    return llvm::createStringError("hipshift has no record of writing this, so "
                                   "it was kept; move it away and run again");
  if (!holds(Path, Last->second.Content))
    return llvm::createStringError(
        "this generated file has hand edits, so it was kept; make them in the "
        "original, remove this, and run again");
  return Error::success();
}

/// Removes the translations whose originals are gone. They would shadow a
/// header that has moved to another include folder.
static void removeOrphans(StringRef Directory, Records &Known,
                          std::vector<FileProblem> &Problems) {
  std::erase_if(Known, [&](const auto &Entry) {
    const std::string Original = "/" + Entry.first,
                      Path = joinPath(Directory, Entry.first);
    if (fs::exists(Original) || StringRef(Original).contains("/hipshift/"))
      return false;
    Error Failure = checkDisposable(Directory, Entry.first, Known);
    if (!Failure)
      Failure = llvm::errorCodeToError(fs::remove(Path));
    if (!Failure)
      return true;
    Problems.push_back({Path, toString(std::move(Failure))});
    return false;
  });
}

static Error update(const Translation &T, const Texts &Wanted,
                    StringRef Directory, std::vector<FileProblem> &Problems) {
  if (Error Failure = makeDirectory(Directory))
    return Failure;
  std::unique_ptr<MirrorState> State;
  if (Error Failure = MirrorState::open(Directory).moveInto(State))
    return Failure;
  Records Known = State->records();
  removeOrphans(Directory, Known, Problems);
  for (const auto &[Path, Text] : Wanted) {
    const std::string Name = Path.substr(1), To = joinPath(Directory, Name);
    const Fingerprint Content = Fingerprint::ofText(Text);
    if (!holds(To, Content))
      if (Error Refusal = checkDisposable(Directory, Name, Known))
        Problems.push_back({To, toString(std::move(Refusal))});
    Known[Name] = {Content};
  }
  if (!Problems.empty())
    return Error::success();

  // Write includers first: if the run is killed, the header is still stale.
  std::vector<StringRef> Prepared;
  const llvm::SetVector<StringRef> Stale = staleFiles(T, Wanted, Directory);
  for (StringRef Path : llvm::reverse(Stale)) {
    const StringRef Name = Prepared.emplace_back(Path.drop_front());
    if (std::error_code Failure =
            createFile(State->pendingPath(Name), Wanted.find(Path)->second,
                       defaultFileMode()))
      return llvm::errorCodeToError(Failure);
  }
  return State->commit(std::move(Known), Prepared, Problems);
}

std::vector<FileProblem> writeGenerated(const Translation &T,
                                        StringRef Directory) {
  std::vector<FileProblem> Problems;
  Texts Wanted;
  for (const auto &[Name, Text] : T.supportHeaders())
    Wanted.emplace(joinPath(T.root(), Name), Text);
  for (const Translation::Item &I : T.items())
    if (I.Result)
      Wanted.emplace(I.Entry.Path, I.Result->text());
    else if (Expected<SourceFile> Excluded = SourceFile::read(I.Entry.Path))
      Wanted.emplace(I.Entry.Path, Excluded->text());
    else
      Problems.push_back({I.Entry.Name, toString(Excluded.takeError())});
  if (Error Failure = update(T, Wanted, Directory, Problems))
    Problems.push_back({Directory.str(), toString(std::move(Failure))});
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
