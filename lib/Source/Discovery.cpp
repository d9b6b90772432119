//===- Discovery.cpp - Finding the files to work on -----------------------===//

#include "Source/Discovery.h"
#include "Source/ForeignFiles.h"
#include "Source/SourceFile.h"
#include "Support/Enclosing.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"

namespace hipshift {
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static bool isVersionControl(StringRef Name) {
  return llvm::is_contained({".git", ".hg", ".svn", ".hipshift"}, Name);
}

namespace {

struct Exclude {
  StringRef Text;
  llvm::GlobPattern Glob;
};

class Walker {
public:
  Walker(Discovery &Found, ArrayRef<Exclude> Excludes, StringRef Output,
         StringRef Input)
      : Found(Found), Excludes(Excludes), Output(Output), Input(Input),
        InputPath(absolutePath(Input)),
        Top(findWorkTree(InputPath).value_or(InputPath)) {}

  void addInputFile() {
    addFile(InputPath, Input.str(), /*IsSource=*/true,
            isExcluded(InputPath, Input) ? Skip::Excluded : Skip::None);
  }
  void addInputDirectory() {
    Found.MayHoldIgnored |= Foreign.emplace(InputPath).isUnsure();
    addDirectory(InputPath, Input.str(), Skip::None);
  }

private:
  /// No wildcard may match a folder above the project, unless it is spelled.
  bool isExcluded(StringRef Path, StringRef Name) const {
    return llvm::any_of(Excludes, [&](const Exclude &E) {
      const auto MatchesBelow = [&](StringRef Folder) {
        // The leading slash lets "**/name" match at the top, too.
        const std::string Below = relativePath(Path, Folder);
        return E.Glob.match(Below) || E.Glob.match("/" + Below);
      };
      const bool NamesFolder = E.Text.contains('/');
      return E.Glob.match(path::filename(Path)) || MatchesBelow(InputPath) ||
             (NamesFolder && MatchesBelow(Top)) ||
             (NamesFolder && !E.Text.starts_with("*") &&
              (E.Glob.match(Name) || E.Glob.match(Path))) ||
             (NamesFolder && path::is_relative(Name) &&
              !Name.starts_with("..") && E.Glob.match(Name));
    });
  }

  void addFile(StringRef Path, const std::string &Name, bool IsSource,
               Skip Why) {
    Found.Entries.push_back({IsSource && Why == Skip::None
                                 ? TreeEntry::Kind::Source
                                 : TreeEntry::Kind::Other,
                             Path.str(), Name, Why});
  }

  void addDirectory(StringRef Path, const std::string &Name, Skip Why) {
    Found.Entries.push_back({TreeEntry::Kind::Directory, Path.str(), Name});
    std::error_code Failure;
    for (fs::directory_iterator Child(Path, Failure, false), End;
         Child != End && !Failure; Child.increment(Failure))
      addChild(*Child, Name, Why);
    if (Failure && Why != Skip::Ignored)
      Found.Problems.push_back({Name, "cannot list it: " + Failure.message()});
  }

  void addSubdirectory(StringRef Path, const std::string &Name, Skip Why) {
    // The output folder may be reached under another path, through a link.
    if (!Output.empty() && fs::equivalent(Path, Output))
      return;
    const Skip Kind = Foreign->kindOfFolder(Path);
    if (Kind == Skip::None && Why == Skip::None &&
        Foreign->mayBeBuildFolder(Path)) {
      Found.SkippedFolders.emplace_back(Name, Skip::BuildFolder);
      // Its sources stay listed, in case the tree includes or builds them.
      const size_t First = Found.Entries.size();
      addDirectory(Path, Name, Skip::BuildFolder);
      Found.Entries.erase(
          std::remove_if(Found.Entries.begin() + First, Found.Entries.end(),
                         [](const TreeEntry &Entry) {
                           return Entry.What != TreeEntry::Kind::Other ||
                                  !languageOf(Entry.Path);
                         }),
          Found.Entries.end());
      return;
    }
    const bool IsLeftOut = Kind == Skip::BuildFolder || Kind == Skip::Packages;
    if (Why == Skip::None &&
        (IsLeftOut || (Kind == Skip::Submodule && Output.empty())))
      Found.SkippedFolders.emplace_back(Name, Kind);
    if (!IsLeftOut)
      addDirectory(Path, Name,
                   Why == Skip::None && Output.empty() ? Kind : Why);
  }

  void addChild(const fs::directory_entry &Child, StringRef Parent, Skip Why) {
    StringRef Path = Child.path();
    StringRef Leaf = path::filename(Path);
    if (isVersionControl(Leaf) || Path == Output)
      return;
    std::string Name =
        path::remove_leading_dotslash(joinPath(Parent, Leaf)).str();
    if (isExcluded(Path, Name))
      Why = Skip::Excluded;
    const Skip OfFile =
        Why == Skip::None && Output.empty() && Foreign->isIgnored(Path)
            ? Skip::Ignored
            : Why;
    const bool IsSource = OfFile == Skip::None && languageOf(Path);

    switch (fs::get_file_type(Path, /*Follow=*/false)) {
    case fs::file_type::regular_file:
      return addFile(Path, Name, IsSource, OfFile);
    case fs::file_type::symlink_file:
      return Found.Entries.push_back(
          {TreeEntry::Kind::Link, Path.str(), Name, OfFile});
    case fs::file_type::directory_file:
      return addSubdirectory(Path, Name, Why);
    default:
      if (IsSource)
        Found.Problems.push_back({Name, "it is not a regular file"});
    }
  }

  Discovery &Found;
  ArrayRef<Exclude> Excludes;
  StringRef Output;
  StringRef Input;
  std::string InputPath, Top;
  std::optional<ForeignFiles> Foreign;
};

} // namespace

Expected<Discovery> discover(ArrayRef<std::string> Paths,
                             ArrayRef<std::string> Excludes, StringRef Output) {
  std::vector<Exclude> Globs;
  for (StringRef Given : Excludes) {
    const StringRef Text = path::remove_leading_dotslash(Given).rtrim('/');
    auto Glob = llvm::GlobPattern::create(Text, 1024);
    if (!Glob)
      return llvm::createStringError("bad exclude pattern '" + Given +
                                     "': " + toString(Glob.takeError()));
    Globs.push_back({Text, std::move(*Glob)});
  }

  Discovery Found;
  std::string OutputPath = Output.empty() ? "" : absolutePath(Output);
  for (const std::string &Input : Paths) {
    fs::file_status Status;
    if (std::error_code Failure = fs::status(Input, Status)) {
      Found.Problems.push_back({Input, "cannot read it: " + Failure.message()});
      continue;
    }
    Walker Walk(Found, Globs, OutputPath, Input);
    std::string Folder = absolutePath(Input);
    if (fs::is_directory(Status)) {
      Walk.addInputDirectory();
    } else if (fs::is_regular_file(Status)) {
      Walk.addInputFile();
      Folder = path::parent_path(Folder);
    } else {
      Found.Problems.push_back({Input, "it is not a regular file"});
      continue;
    }
    Found.Root =
        Found.Root.empty() ? Folder : commonDirectory(Found.Root, Folder).str();
  }

  // Of a file that two inputs reach, the entry that is not skipped counts.
  std::ranges::stable_sort(Found.Entries, {}, [](const TreeEntry &Entry) {
    return std::pair(StringRef(Entry.Path), Entry.isSkipped());
  });
  auto Repeats = std::ranges::unique(Found.Entries, {}, &TreeEntry::Path);
  Found.Entries.erase(Repeats.begin(), Repeats.end());
  std::ranges::sort(Found.Problems, {}, &FileProblem::Name);
  llvm::sort(Found.SkippedFolders);
  return Found;
}

} // namespace hipshift
