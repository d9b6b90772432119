//===- BackEnds.cpp - Files that only a build for NVIDIA picks ------------===//

#include "Engine/BackEnds.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace hipshift {

/// What AMD's side of a project may be called where NVIDIA's is \p Word.
static SmallVector<std::string, 0> twinsOf(StringRef Word) {
  if (llvm::is_contained({"cuda", "nvidia", "nvcc", "nv"}, Word))
    return {"hip", "rocm", "amd", "hcc"};
  if (Word == "cub")
    return {"hipcub", "rocprim"};
  if (Word.consume_front("cu") &&
      llvm::is_contained({"blas", "fft", "rand", "solver", "sparse"}, Word))
    return {("hip" + Word).str(), ("roc" + Word).str()};
  return {};
}

/// The runs of letters in \p Path after \p Root, as slices of it.
static SmallVector<StringRef> wordsOf(StringRef Path, StringRef Root) {
  SmallVector<StringRef> Words;
  StringRef Rest = Path.drop_front(Root.size());
  while (!(Rest = Rest.drop_until(llvm::isAlpha)).empty()) {
    Words.push_back(Rest.take_while(llvm::isAlpha));
    Rest = Rest.drop_front(Words.back().size());
  }
  return Words;
}

/// \p Path up to the end of the folder's name, or the file's stem, that holds
/// \p Word.
static StringRef upToPart(StringRef Path, StringRef Word) {
  return Path.take_front(Path.find_first_of("/.", Word.end() - Path.begin()));
}

std::map<StringRef, std::vector<const SyntaxFile *>>
findNvidiaBackEnds(ArrayRef<const SyntaxFile *> Files) {
  if (Files.empty())
    return {};
  StringRef Root = llvm::sys::path::parent_path(Files.front()->path());
  for (const SyntaxFile *File : Files)
    Root = commonDirectory(Root, File->path());

  llvm::StringSet<> Parts, Twinned;
  for (const SyntaxFile *File : Files)
    for (const StringRef Word : wordsOf(File->path(), Root))
      Parts.insert(upToPart(File->path(), Word).lower());
  for (const SyntaxFile *File : Files)
    for (const StringRef Word : wordsOf(File->path(), Root))
      for (const std::string &Twin : twinsOf(Word.lower())) {
        const StringRef Part = upToPart(File->path(), Word);
        if (Parts.contains(Part.lower().replace(Word.begin() - Part.begin(),
                                                Word.size(), Twin)))
          Twinned.insert(Word.lower());
      }

  std::map<StringRef, std::vector<const SyntaxFile *>> BackEnds;
  for (const SyntaxFile *File : Files)
    for (const StringRef Word : wordsOf(File->path(), Root))
      if (Twinned.contains(Word.lower())) {
        BackEnds[upToPart(File->path(), Word)].push_back(File);
        break;
      }
  return BackEnds;
}

} // namespace hipshift
