//===- InPlaceRun.cpp - Getting a tree ready to be rewritten --------------===//

#include "InPlaceRun.h"
#include "Report/Text.h"
#include "Source/Paths.h"
#include "llvm/Support/Path.h"

namespace hipshift {

Expected<std::unique_ptr<FolderLock>>
beginInPlaceRun(ArrayRef<std::string> Paths) {
  std::string Root;
  for (const std::string &Path : Paths) {
    std::string Folder = absolutePath(Path);
    if (!llvm::sys::fs::is_directory(Folder))
      Folder = llvm::sys::path::parent_path(Folder).str();
    Root = Root.empty() ? Folder : commonDirectory(Root, Folder).str();
  }
  auto Lock = std::make_unique<FolderLock>(Root);
  std::vector<FileProblem> Problems = Transaction::resume(Root);
  for (const FileProblem &Problem : Problems)
    printProblem(llvm::errs(), Problem);
  if (!Problems.empty())
    return llvm::createStringError("an interrupted run could not be finished");
  return Lock;
}

} // namespace hipshift
