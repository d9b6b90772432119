//===- Upstream.cpp - Keeping an output tree in step with its input -------===//

#include "Output/Upstream.h"
#include "Headers/Forwarder.h"
#include "Output/Output.h"
#include "Output/Reconcile.h"
#include "Support/Parallel.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace hipshift {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using Kind = Fingerprint::Kind;
using Outcome = Reconciled::Outcome;

namespace {

class Updater {
public:
  Updater(const MirrorFiles &Wanted, StringRef Tree, MirrorState &State,
          MirrorUpdate &Update)
      : Wanted(Wanted), Tree(Tree), State(State), Update(Update),
        Next(State.records()) {}

  Error run(unsigned Jobs);

private:
  std::string pathOf(StringRef Name) const { return joinPath(Tree, Name); }
  StringRef obstacleTo(StringRef Folder) const;
  StringRef futureObstacleTo(StringRef Folder) const;
  bool isReachable(StringRef Name) const {
    return obstacleTo(path::parent_path(Name)).empty();
  }
  bool isObsolete(StringRef Name, const Record &Last) const;

  bool ownFilesNeedSupport() const;

  void forgetIfEmptied();
  Error followRenames();
  void removeObsolete(bool SupportFiles);
  bool remove(StringRef Name, Record &Last);
  std::vector<StringRef> makeFolders();
  std::vector<StringRef> prepareFiles(ArrayRef<StringRef> Names, unsigned Jobs);

  const MirrorFiles &Wanted;
  StringRef Tree;
  MirrorState &State;
  MirrorUpdate &Update;
  Records Next;
  bool EditsMayNeedSupport = false;
};

} // namespace

/// The outermost of \p Folder and its parents that exists and is no folder, or
/// "". A link counts, as it could lead out of the tree.
StringRef Updater::obstacleTo(StringRef Folder) const {
  StringRef Outermost;
  for (; !Folder.empty(); Folder = path::parent_path(Folder))
    if (Kind What = kindAt(pathOf(Folder));
        What != Kind::Folder && What != Kind::Missing)
      Outermost = Folder;
  return Outermost;
}

/// Like obstacleTo, but also counts files and links that this run will write.
StringRef Updater::futureObstacleTo(StringRef Folder) const {
  for (StringRef Above = Folder; !Above.empty();
       Above = path::parent_path(Above))
    if (auto File = Wanted.all().find(Above);
        File != Wanted.all().end() && !File->second.isFolder())
      return Above;
  return obstacleTo(Folder);
}

/// Whether a source of the user's own may include a header that would go.
bool Updater::ownFilesNeedSupport() const {
  if (llvm::none_of(Next, [&](const auto &Entry) {
        return Entry.first.starts_with("hipshift/") &&
               isObsolete(Entry.first, Entry.second);
      }))
    return false;
  const Discovery All = llvm::cantFail(discover(Tree.str(), {}, Tree));
  return llvm::any_of(All.Entries, [&](const TreeEntry &Entry) {
    const std::optional<SourceFile> File =
        Entry.What == TreeEntry::Kind::Source &&
                !Next.contains(relativePath(Entry.Path, All.Root))
            ? llvm::expectedToOptional(SourceFile::read(Entry.Path))
            : std::nullopt;
    return File && File->text().contains("hipshift/");
  });
}

/// After `rm -r OUT/*`, the user wants a fresh tree and not an empty one.
void Updater::forgetIfEmptied() {
  auto IsMissing = [&](const auto &Entry) {
    return kindAt(pathOf(Entry.first)) == Kind::Missing;
  };
  if (llvm::all_of(Next, [&](const auto &Entry) {
        return Entry.first.starts_with(".") || IsMissing(Entry);
      }))
    std::erase_if(Next, IsMissing);
}

/// Hand edits go along when a .cu file becomes a .hip file, or the reverse.
Error Updater::followRenames() {
  for (const auto &[Name, File] : Wanted.all()) {
    auto [Stem, Extension] = StringRef(Name).rsplit('.');
    if (Next.contains(Name) || (Extension != "cu" && Extension != "hip"))
      continue;
    auto Last = Next.find((Stem + (Extension == "cu" ? ".hip" : ".cu")).str());
    if (Last == Next.end() || Last->second.Content.What != Kind::File ||
        !isReachable(Name))
      continue;
    // A file that is named alone tells nothing of its folder, but of itself.
    const bool IsItself = File.From &&
                          StringRef(File.From->Entry.Path)
                              .ends_with(path::filename(Last->first)) &&
                          !Wanted.all().contains(Last->first);
    if (!IsItself && !isObsolete(Last->first, Last->second))
      continue;
    std::string From = pathOf(Last->first), To = pathOf(Name);
    if (kindAt(From) != Kind::Missing) {
      if (kindAt(To) != Kind::Missing)
        continue;
      if (std::error_code Failure = fs::rename(From, To))
        return llvm::createStringError("cannot rename '" + From +
                                       "': " + Failure.message());
    }
    Next[Name] = std::move(Last->second);
    Next.erase(Last);
  }
  return Error::success();
}

bool Updater::isObsolete(StringRef Name, const Record &Last) const {
  auto File = Wanted.all().find(Name);
  // Only a run on the whole tree sees every source that a forwarder may serve.
  if (File == Wanted.all().end())
    return Wanted.covers(Name) &&
           (Wanted.covers("hipshift") || !isForwarder(pathOf(Name)));
  return File->second.isFolder() != (Last.Content.What == Kind::Folder);
}

/// Returns whether the record can go. That of an edited file stays, so that it
/// merges again if upstream brings it back.
bool Updater::remove(StringRef Name, Record &Last) {
  std::string Path = pathOf(Name);
  if (!isReachable(Name))
    return true;
  Expected<Fingerprint> OnDisk = Fingerprint::ofPath(Path);
  if (!OnDisk) {
    Update.Failures.push_back({Path, toString(OnDisk.takeError())});
    return false;
  }
  bool IsFolder = Last.Content.What == Kind::Folder;
  if (*OnDisk == Last.Content) {
    // A folder that holds the user's files stays.
    if (std::error_code Failure = fs::remove(Path); Failure && !IsFolder) {
      Update.Failures.push_back(
          {Path, "cannot remove it: " + Failure.message()});
      return false;
    }
    Update.Removed += !IsFolder;
    // The support headers' folders have no records of their own.
    for (StringRef Folder = path::parent_path(Name);
         isWithin(Folder, "hipshift") && !Wanted.all().contains(Folder);
         Folder = path::parent_path(Folder))
      std::ignore = fs::remove(pathOf(Folder));
  } else if (OnDisk->What != Kind::Missing && !IsFolder) {
    EditsMayNeedSupport = true;
    if (!std::exchange(Last.IsOrphan, true))
      Update.Conflicts.push_back(
          {Path,
           "upstream no longer has this file, but it has hand edits, so it "
           "was kept; remove it unless you need it"});
    return false;
  }
  return true;
}

void Updater::removeObsolete(bool SupportFiles) {
  std::vector<std::string> Obsolete;
  for (const auto &[Name, Last] : llvm::reverse(Next))
    if (Name.starts_with("hipshift/") == SupportFiles && isObsolete(Name, Last))
      Obsolete.push_back(Name);
  for (const std::string &Name : Obsolete)
    if (remove(Name, Next[Name]))
      Next.erase(Name);
}

/// Returns the files whose folders are not blocked by a file or a link.
std::vector<StringRef> Updater::makeFolders() {
  std::vector<StringRef> Files;
  llvm::StringMap<bool> IsBlocked;
  std::set<StringRef> Obstacles;
  for (const auto &[Name, File] : Wanted.all()) {
    StringRef Folder = File.isFolder() ? Name : path::parent_path(Name);
    auto [Blocked, IsNew] = IsBlocked.try_emplace(Folder);
    if (StringRef Obstacle = IsNew ? futureObstacleTo(Folder) : "";
        !Obstacle.empty()) {
      Blocked->second = true;
      Obstacles.insert(Obstacle);
    }
    if (Blocked->second)
      continue;
    if (!File.isFolder())
      Files.push_back(Name);
    else if (Next.contains(Name))
      continue;
    else if (std::error_code Failure =
                 fs::create_directories(pathOf(Name), true, fs::all_all))
      Update.Failures.push_back(
          {pathOf(Name), "cannot create it: " + Failure.message()});
    else
      Next[Name] = {{Kind::Folder}};
  }
  for (StringRef Name : Obstacles)
    Update.Conflicts.push_back(
        {pathOf(Name), "a folder belongs here, so nothing was written into it; "
                       "move this away and run again"});
  return Files;
}

/// Returns the files that wait to be moved into the tree.
std::vector<StringRef> Updater::prepareFiles(ArrayRef<StringRef> Names,
                                             unsigned Jobs) {
  std::vector<Reconciled> Results(Names.size());
  std::vector<std::string> Failures(Names.size());
  forEachIndex(Names.size(), Jobs, [&](size_t Index) {
    StringRef Name = Names[Index];
    auto Last = Next.find(Name);
    if (Error Failure = reconcile(Wanted.all().find(Name)->second,
                                  Last == Next.end() ? nullptr : &Last->second,
                                  pathOf(Name), State.pendingPath(Name))
                            .moveInto(Results[Index]))
      Failures[Index] = toString(std::move(Failure));
  });

  std::vector<StringRef> Prepared;
  for (auto [Name, Result, Failure] : llvm::zip(Names, Results, Failures)) {
    if (!Failure.empty())
      Update.Failures.push_back({pathOf(Name), "cannot write it: " + Failure});
    if (Result.Next)
      Next[Name.str()] = std::move(*Result.Next);
    if (Result.isPrepared())
      Prepared.push_back(Name);
    llvm::append_range(Update.Conflicts, Result.Conflicts);
    EditsMayNeedSupport |= Result.MayNeedSupport;
    Update.Written += Result.What == Outcome::Written;
    Update.Merged += Result.What == Outcome::Merged;
    Update.Edited += Result.What == Outcome::Edited;
    Update.Deleted += Result.What == Outcome::Deleted;
  }
  return Prepared;
}

Error Updater::run(unsigned Jobs) {
  forgetIfEmptied();
  Update.HadState = !Next.empty();
  // Removals come first, to make room where a file gives way to a folder.
  if (Error Failure = followRenames())
    return Failure;
  removeObsolete(/*SupportFiles=*/false);
  if (Error Failure = State.commit(Next, {}, Update.Failures))
    return Failure;

  std::vector<StringRef> Prepared = prepareFiles(makeFolders(), Jobs);
  if (Error Failure = State.commit(std::move(Next), Prepared, Update.Failures))
    return Failure;
  Next = State.records();
  if (EditsMayNeedSupport || !Update.Failures.empty() || ownFilesNeedSupport())
    return Error::success();
  removeObsolete(/*SupportFiles=*/true);
  return State.commit(std::move(Next), {}, Update.Failures);
}

static Error update(const MirrorFiles &Wanted, StringRef Directory,
                    unsigned Jobs, MirrorUpdate &Update) {
  if (Error Failure = makeDirectory(Directory))
    return Failure;
  auto State = MirrorState::open(Directory);
  if (!State)
    return State.takeError();
  return Updater(Wanted, Directory, **State, Update).run(Jobs);
}

MirrorUpdate updateMirror(const Translation &T, StringRef Directory,
                          ArrayRef<EmbeddedFile> Generated, unsigned Jobs) {
  MirrorFiles Wanted(T, Generated);
  MirrorUpdate Update{.Failures = Wanted.clashes()};
  if (Error Failure = update(Wanted, Directory, Jobs, Update))
    Update.Failures.push_back({Directory.str(), toString(std::move(Failure))});
  return Update;
}

MirrorUpdate updateFile(const Translation &T, StringRef Path) {
  const std::string File = absolutePath(Path);
  MirrorUpdate Update;
  if (Error Failure = update(MirrorFiles(T, {}, path::filename(File)),
                             path::parent_path(File), /*Jobs=*/1, Update))
    Update.Failures.push_back({Path.str(), toString(std::move(Failure))});
  return Update;
}

bool isMirror(StringRef Directory) {
  return !Directory.empty() &&
         fs::exists(joinPath(Directory, MirrorState::FolderName));
}

void printUpdate(raw_ostream &Out, StringRef Directory,
                 const MirrorUpdate &Update) {
  if (!Update.HadState)
    return;
  Out << "Files in " << Directory << ": " << Update.Written << " written";
  for (auto [Count, Label] :
       {std::pair(Update.Merged, "merged with hand edits"),
        {Update.Removed, "removed"},
        {Update.Edited, "left as edited"},
        {Update.Deleted, "left deleted"}})
    if (Count)
      Out << ", " << Count << ' ' << Label;
  Out << ".\n";
}

} // namespace hipshift
