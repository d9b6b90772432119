//===- Vendored.cpp - Other projects' libraries that support HIP ----------===//

#include "Build/Rewrite.h"
#include "Build/Translators.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace hipshift {
namespace path = llvm::sys::path;

static bool holdsOthersCode(StringRef Folder) {
  std::string Name = path::filename(Folder).lower();
  llvm::erase_if(Name, [](char C) { return C == '-' || C == '_'; });
  return llvm::is_contained({"3rdparty", "thirdparty", "vendor", "vendored",
                             "ext", "extern", "external", "externals", "deps",
                             "dependencies", "submodules", "subprojects", "tpl",
                             "tpls"},
                            StringRef(Name));
}

static bool hasLicence(StringRef Folder) {
  return llvm::any_of(
      ArrayRef<StringRef>{"LICENSE", "LICENSE.md", "LICENSE.txt", "COPYING"},
      [&](StringRef Name) {
        return llvm::sys::fs::exists(joinPath(Folder, Name));
      });
}

/// The outermost folder around \p Path that is another project. May be empty.
static StringRef libraryAround(StringRef Path, StringRef Root, bool IsProject) {
  StringRef Found;
  for (StringRef Folder = path::parent_path(Path); Folder.size() > Root.size();
       Folder = path::parent_path(Folder))
    if (StringRef Parent = path::parent_path(Folder);
        (Parent != Root && holdsOthersCode(Parent)) ||
        (IsProject && hasLicence(Folder)))
      Found = Folder;
  return Found;
}

std::vector<std::string> findVendoredLibraries(ArrayRef<BuildFile> Files,
                                               StringRef Root) {
  // A root with no build of its own may be a collection of the user's projects.
  const bool IsProject = llvm::any_of(Files, [&](const BuildFile &File) {
    return path::parent_path(File.Source.path()) == Root;
  });
  const llvm::Regex BuildsHip(
      "^[^#]*((enable_language|ENABLE_LANGUAGE|find_package|FIND_PACKAGE) *"
      "\\( *(hip|HIP)[ )]|hipcc)",
      llvm::Regex::Newline);
  std::vector<std::string> Folders;
  for (const BuildFile &File : Files) {
    StringRef Folder = libraryAround(File.Source.path(), Root, IsProject);
    SmallVector<StringRef> Match;
    if (Folder.empty() || llvm::is_contained(Folders, Folder) ||
        !BuildsHip.match(File.Source.text(), &Match))
      continue;
    auto Mentions = [&](StringRef Word) {
      return llvm::any_of(Files, [&](const BuildFile &Other) {
        return isWithin(Other.Source.path(), Folder) &&
               Other.Source.text().contains_insensitive(Word);
      });
    };
    if (Mentions("hipshift"))
      continue;
    Folders.push_back(Folder.str());
    if (Mentions("cuda") || Mentions("nvcc"))
      File.Findings.push_back(
          {&BuildVendored, Severity::Warning, spanIn(File.Source, Match[1]),
           "the library in '" + relativePath(Folder, Root) +
               "' supports HIP itself, so it is left alone; switch its HIP "
               "build on in place of its CUDA build"});
  }
  return Folders;
}

} // namespace hipshift
