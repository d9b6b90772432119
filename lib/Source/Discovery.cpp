//===- Discovery.cpp - Finding the files to work on -----------------------===//

#include "Source/Discovery.h"
#include "Source/SourceFile.h"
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

static bool isBuildFolder(StringRef Path) {
  StringRef Name = path::filename(Path);
  if (llvm::is_contained({"build", "_build", "CMakeFiles"}, Name) ||
      Name.starts_with("cmake-build-"))
    return true;
  // A CMakeCache.txt beside a CMakeLists.txt is an in-source build: keep it.
  return (fs::exists(Path + "/CMakeCache.txt") &&
          !fs::exists(Path + "/CMakeLists.txt")) ||
         fs::exists(Path + "/meson-private");
}

namespace {

class Walker {
public:
  Walker(Discovery &Found, ArrayRef<llvm::GlobPattern> Excludes,
         StringRef Output, StringRef Input)
      : Found(Found), Excludes(Excludes), Output(Output), Input(Input),
        InputPath(absolutePath(Input)) {}

  void addInputFile() {
    addFile(InputPath, Input.str(), /*IsSource=*/true,
            isExcluded(InputPath, Input));
  }
  void addInputDirectory() { addDirectory(InputPath, Input.str(), false); }

private:
  bool isExcluded(StringRef Path, StringRef Name) const {
    std::string Below = relativePath(Path, InputPath);
    return llvm::any_of(Excludes, [&](const llvm::GlobPattern &Glob) {
      // The leading slash lets "**/name" match at the top, too.
      return Glob.match(path::filename(Path)) || Glob.match(Below) ||
             Glob.match("/" + Below) || Glob.match(Name) || Glob.match(Path);
    });
  }

  void addFile(StringRef Path, const std::string &Name, bool IsSource,
               bool Excluded) {
    Found.Entries.push_back({IsSource && !Excluded ? TreeEntry::Kind::Source
                                                   : TreeEntry::Kind::Other,
                             Path.str(), Name, Excluded});
  }

  void addDirectory(StringRef Path, const std::string &Name, bool Excluded) {
    Found.Entries.push_back({TreeEntry::Kind::Directory, Path.str(), Name});
    std::error_code Failure;
    for (fs::directory_iterator Child(Path, Failure, false), End;
         Child != End && !Failure; Child.increment(Failure))
      addChild(*Child, Name, Excluded);
    if (Failure)
      Found.Problems.push_back({Name, "cannot list it: " + Failure.message()});
  }

  void addChild(const fs::directory_entry &Child, StringRef Parent,
                bool Excluded) {
    StringRef Path = Child.path();
    StringRef Leaf = path::filename(Path);
    if (isVersionControl(Leaf) || Path == Output)
      return;
    std::string Name =
        path::remove_leading_dotslash(joinPath(Parent, Leaf)).str();
    Excluded = Excluded || isExcluded(Path, Name);
    bool IsSource = !Excluded && languageOf(Path);

    switch (fs::get_file_type(Path, /*Follow=*/false)) {
    case fs::file_type::regular_file:
      return addFile(Path, Name, IsSource, Excluded);
    case fs::file_type::symlink_file:
      return Found.Entries.push_back(
          {TreeEntry::Kind::Link, Path.str(), Name, Excluded});
    case fs::file_type::directory_file:
      // The output folder may be reached under another path, through a link.
      if (!Output.empty() && fs::equivalent(Path, Output))
        return;
      if (isBuildFolder(Path))
        return Found.SkippedBuildFolders.push_back(Name);
      return addDirectory(Path, Name, Excluded);
    default:
      if (IsSource)
        Found.Problems.push_back({Name, "it is not a regular file"});
    }
  }

  Discovery &Found;
  ArrayRef<llvm::GlobPattern> Excludes;
  StringRef Output;
  StringRef Input;
  std::string InputPath;
};

} // namespace

Expected<Discovery> discover(ArrayRef<std::string> Paths,
                             ArrayRef<std::string> Excludes, StringRef Output) {
  std::vector<llvm::GlobPattern> Globs;
  for (StringRef Exclude : Excludes) {
    auto Glob = llvm::GlobPattern::create(
        path::remove_leading_dotslash(Exclude).rtrim('/'), 1024);
    if (!Glob)
      return llvm::createStringError("bad exclude pattern '" + Exclude +
                                     "': " + toString(Glob.takeError()));
    Globs.push_back(std::move(*Glob));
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

  std::ranges::stable_sort(Found.Entries, {}, &TreeEntry::Path);
  auto Repeats = std::ranges::unique(Found.Entries, {}, &TreeEntry::Path);
  Found.Entries.erase(Repeats.begin(), Repeats.end());
  std::ranges::sort(Found.Problems, {}, &FileProblem::Name);
  llvm::sort(Found.SkippedBuildFolders);
  return Found;
}

} // namespace hipshift
