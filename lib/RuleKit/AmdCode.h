//===- AmdCode.h - What a project wrote for AMD -----------------*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_AMDCODE_H
#define HIPSHIFT_RULEKIT_AMDCODE_H

#include "RuleKit/RuleContext.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift {

/// The inputs that are HIP already. The engine fills this tree analysis before
/// any rule runs.
struct HipFiles {
  explicit HipFiles(const Environment &) {}
  llvm::StringSet<> Paths;
};

/// Tells who compiles a token, going by the branches around it and around each
/// #include of its file. It caches, so it belongs to one thread.
class Platforms {
public:
  Platforms(const SourceTree &Tree, const HipFiles &Hip)
      : Tree(Tree), Hip(Hip) {}
  explicit Platforms(RuleContext &Ctx)
      : Platforms(Ctx.unit().tree(), Ctx.treeAnalysis<HipFiles>()) {}

  Platform of(const Token &T, const SyntaxFile &File);
  /// Whether \p File is HIP in its own right, and not a CUDA file's AMD branch.
  bool isStandaloneHip(const SyntaxFile &File);

private:
  bool isHip(const SyntaxFile &File);
  Platform ofIncludes(const SyntaxFile &File);

  const SourceTree &Tree;
  const HipFiles &Hip;
  llvm::StringMap<Platform> ByPath;
  llvm::DenseMap<const SyntaxFile *, bool> IsHip;
};

/// Whether a conditional around \p T tests a name that contains one of \p
/// Parts, in any letter case.
bool isUnderTestOf(const Token &T, const SyntaxFile &File,
                   ArrayRef<StringRef> Parts);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_AMDCODE_H
