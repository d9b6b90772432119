//===- UseGraph.h - Which definitions of a tree use which -------*- C++ -*-===//
//
// Goes by names, so it covers every branch and template and errs towards more
// uses. Code that only NVIDIA compiles is left out.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_RULEKIT_USEGRAPH_H
#define HIPSHIFT_RULEKIT_USEGRAPH_H

#include "RuleKit/AmdCode.h"
#include "Syntax/Definitions.h"

namespace hipshift {

/// It points to tokens, so it must not outlive the work on one file.
class UseGraph {
public:
  /// All definitions of one name in one file.
  struct Node {
    const SyntaxFile *File;
    StringRef Name;
    SmallVector<TokenRange, 1> Parts;
    SmallVector<unsigned, 4> Uses, Users;
    bool IsMember = false;
    bool IsStore = false;
    bool IsField = false;
    bool IsFunction = false;
    bool HasBody = false;
    bool IsDeviceCode = false;
    bool IsKernel = false;
    /// Whether it is a kernel, or host code that leads to one.
    bool LeadsToKernel = false;
  };

  UseGraph(ArrayRef<const SyntaxFile *> Files, const SourceTree &Tree,
           Platforms &Where);

  ArrayRef<Node> nodes() const { return Nodes; }
  /// The node that holds \p T, a token of \p File that AMD may compile.
  unsigned nodeOf(const Token &T, const SyntaxFile &File) const;

private:
  unsigned add(const SyntaxFile &File, StringRef Name);
  void addNodes(const SyntaxFile &File, Platforms &Where);
  void addUses(const SyntaxFile &File, const SourceTree &Tree);
  void link(unsigned User, unsigned Used);
  void findLaunchers();

  std::vector<Node> Nodes;
  llvm::DenseMap<std::pair<const SyntaxFile *, StringRef>, unsigned> Ids;
  llvm::StringMap<SmallVector<unsigned, 1>> ByName;
  std::map<const SyntaxFile *, Definitions> Defined;
  std::map<const SyntaxFile *, SmallVector<unsigned>> ByFile;
  llvm::DenseSet<std::pair<unsigned, unsigned>> Links;
};

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_USEGRAPH_H
