//===- InPlaceRun.cpp - Getting a tree ready to be rewritten --------------===//

#include "InPlaceRun.h"
#include "Portable/PortableTree.h"
#include "Report/Text.h"
#include "Source/Transaction.h"
#include "Support/Enclosing.h"
#include "Support/Paths.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"
#include <set>

namespace hipshift {

namespace path = llvm::sys::path;

/// The folder that holds all that the run may write.
static std::string reachOf(ArrayRef<std::string> Paths) {
  std::string Root;
  for (const std::string &Path : Paths) {
    std::string Folder = absolutePath(Path);
    if (!llvm::sys::fs::is_directory(Folder))
      Folder = path::parent_path(Folder).str();
    Root = Root.empty() ? Folder : commonDirectory(Root, Folder).str();
  }
  // The parts of a portable tree share its generated headers.
  Root = findPortableRoot(Root).value_or(Root);
  return findFolderWith(Transaction::JournalName, Root).value_or(Root);
}

/// The interrupted run may have had more inputs than this one, or fewer.
static std::vector<FileProblem> resumeAround(ArrayRef<std::string> Paths) {
  std::set<std::string> Folders;
  for (const std::string &Path : Paths)
    if (std::optional<std::string> Above =
            findFolderWith(Transaction::JournalName, Path))
      Folders.insert(*Above);
  for (const TreeEntry &Entry : llvm::cantFail(discover(Paths, {}, "")).Entries)
    if (path::filename(Entry.Path) == Transaction::JournalName)
      Folders.insert(path::parent_path(Entry.Path).str());

  std::vector<FileProblem> Problems;
  for (StringRef Folder : Folders)
    llvm::append_range(Problems, Transaction::resume(Folder));
  return Problems;
}

Expected<std::unique_ptr<FolderLock>>
beginInPlaceRun(ArrayRef<std::string> Paths, raw_ostream &Notes) {
  auto Lock = std::make_unique<FolderLock>(reachOf(Paths), [&](StringRef Busy) {
    llvm::WithColor::note(Notes, "hipshift")
        << "waiting for another run, which has locked '" << Busy << "'\n";
  });
  std::vector<FileProblem> Problems = resumeAround(Paths);
  for (const FileProblem &Problem : Problems)
    printProblem(llvm::errs(), Problem);
  if (!Problems.empty())
    return llvm::createStringError(
        "an interrupted run could not be finished; mend that and run again");
  return Lock;
}

} // namespace hipshift
