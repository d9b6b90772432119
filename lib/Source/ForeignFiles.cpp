//===- ForeignFiles.cpp - What lies in a tree and is not its source -------===//

#include "Source/ForeignFiles.h"
#include "Source/SourceFile.h"
#include "Support/Enclosing.h"
#include "Support/Paths.h"
#include "Support/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace hipshift {
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static ProcessResult askGit(StringRef Folder,
                            std::initializer_list<std::string> Words) {
  const std::optional<std::string> Git = findExecutable("git");
  if (!Git || !findWorkTree(Folder))
    return {};
  // A checkout's settings could name a program to run as its monitor.
  Command All{*Git, "-c", "core.fsmonitor=false"};
  llvm::append_range(All, Words);
  return runProcess(All, {.Directory = Folder.str()});
}

static bool tracksSource(StringRef Folder) {
  const std::string Tracked = askGit(Folder, {"ls-files", "-z"}).Output;
  return llvm::any_of(llvm::split(Tracked, '\0'), [](StringRef Name) {
    return languageOf(Name) && !Name.contains("CMakeFiles/");
  });
}

ForeignFiles::ForeignFiles(StringRef Root) : IsInWorkTree(findWorkTree(Root)) {
  // Whoever names an ignored folder wants its files.
  if (askGit(Root, {"check-ignore", "--quiet", "."}).succeeded())
    return;
  const ProcessResult Listed =
      askGit(Root, {"ls-files", "-z", "--others", "--ignored",
                    "--exclude-standard", "--directory"});
  IsUnsure =
      IsInWorkTree && !Listed.succeeded() && findFolderWith(".gitignore", Root);
  for (StringRef Name : llvm::split(Listed.Output, '\0'))
    if (!Name.empty())
      Ignored.insert(joinPath(Root, Name.rtrim('/')));
}

bool ForeignFiles::mayBeBuildFolder(StringRef Path) const {
  const StringRef Name = path::filename(Path);
  return (Name == "build" || Name == "_build" ||
          Name.starts_with("cmake-build-")) &&
         (isIgnored(Path) || (!fs::exists(joinPath(Path, "CMakeLists.txt")) &&
                              !tracksSource(Path)));
}

Skip ForeignFiles::kindOfFolder(StringRef Path) const {
  const StringRef Name = path::filename(Path);
  const auto Has = [&](StringRef Marker) {
    return fs::exists(joinPath(Path, Marker));
  };
  if (Name == "node_modules" || Name == "site-packages" || Has("pyvenv.cfg") ||
      Has("conda-meta"))
    return Skip::Packages;
  // A CMakeCache.txt beside a CMakeLists.txt is an in-source build: keep it.
  if (Name == "CMakeFiles" ||
      ((Has("meson-private") ||
        (Has("CMakeCache.txt") && !Has("CMakeLists.txt"))) &&
       !tracksSource(Path)))
    return Skip::BuildFolder;
  if (isIgnored(Path) && mayBeBuildFolder(Path))
    return Skip::BuildFolder;
  if (isIgnored(Path))
    return Skip::Ignored;
  return IsInWorkTree && Has(".git") ? Skip::Submodule : Skip::None;
}

} // namespace hipshift
