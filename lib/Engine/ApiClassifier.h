//===- ApiClassifier.h - Which files of a tree mean HIP ---------*- C++ -*-===//
//
// isPorted() judges one file, and takes it for CUDA if in doubt, since that is
// what `translate` is given. A lint is given HIP too: with a stray CUDA call in
// it, or in a header that includes nothing. So it weighs the whole tree.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_ENGINE_APICLASSIFIER_H
#define HIPSHIFT_ENGINE_APICLASSIFIER_H

#include "Core/Target.h"
#include "Mappings/Mappings.h"
#include "Syntax/SourceTree.h"

namespace hipshift {

enum class Api {
  Cuda,
  Hip,
  /// A file of a HIP tree that only a build for NVIDIA reads.
  NvidiaOnly,
};

class ApiClassifier {
public:
  /// The tree is what most of its files are, unless \p IsHip says.
  ApiClassifier(const SourceTree &Tree, const Mappings &Names, Target For,
                std::optional<bool> IsHip, unsigned Jobs);

  bool isHipTree() const { return IsHipTree; }
  /// \p File may have been edited since the tree was read.
  Api apiOf(const SyntaxFile &File) const;

private:
  /// What \p File and its headers show, whoever includes it.
  std::optional<Api> ownApi(const SyntaxFile &File) const;

  const SourceTree *Tree;
  const Mappings *Names;
  Target For;
  /// By path, for the files whose meaning is decided by others.
  llvm::StringMap<Api> Inferred;
  bool IsHipTree = false;
};

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_APICLASSIFIER_H
