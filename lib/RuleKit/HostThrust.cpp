//===- HostThrust.cpp - C++ sources that include Thrust -------------------===//

#include "RuleKit/HostThrust.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace hipshift {

/// Whether a test for a GPU's compiler, or for AMD, decides over \p T.
static bool isGuarded(const Token &T, const SyntaxFile &File) {
  const auto NamesGpu = [](const Token &Word) {
    return llvm::any_of(
        std::array{"CUDACC", "NVCC", "CUDA_ARCH", "__CUDA__", "__HIP", "ROCM"},
        [&](StringRef Piece) { return Word.Text.contains(Piece); });
  };
  for (const Branch *B = File.branchOf(T); B; B = File.branchOf(*B->Name))
    for (const int Index : File.conditionalOf(*B).Branches)
      if (llvm::any_of(File.directives().Branches[Index].Arguments, NamesGpu))
        return true;
  return false;
}

static const Include *
findFrom(const SyntaxFile &File, const SourceTree &Tree,
         llvm::SmallPtrSetImpl<const SyntaxFile *> &Visited) {
  if (!Visited.insert(&File).second)
    return nullptr;
  for (const Include &I : File.directives().Includes) {
    if (isGuarded(I.header(), File))
      continue;
    const SyntaxFile *Own = Tree.resolve(File, I);
    const StringRef Library = I.path().split('/').first;
    if (Own ? findFrom(*Own, Tree, Visited) != nullptr
            : llvm::is_contained({"thrust", "cub", "hipcub"}, Library))
      return &I;
  }
  return nullptr;
}

const Include *findHostThrust(const SyntaxFile &File, const SourceTree &Tree) {
  // A file with kernels is nvcc's, whatever its name.
  if (File.source().language() != Language::Cxx ||
      !File.uses("__global__").empty())
    return nullptr;
  llvm::SmallPtrSet<const SyntaxFile *, 16> Visited;
  return findFrom(File, Tree, Visited);
}

} // namespace hipshift
