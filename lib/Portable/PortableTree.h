//===- PortableTree.h - What a portable tree shares -------------*- C++ -*-===//
//
// A portable tree is one that has hipshift/portable.h. That header is also the
// record of the aliases so far, so a run over some of the files loses none.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_PORTABLE_PORTABLETREE_H
#define HIPSHIFT_PORTABLE_PORTABLETREE_H

#include "RuleKit/RuleContext.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace hipshift {

/// The nearest folder at or above \p Path that has hipshift/portable.h.
std::optional<std::string> findPortableRoot(StringRef Path);

inline bool isInPortableTree(StringRef Path) {
  return findPortableRoot(Path).has_value();
}

/// From a macro's name, with any parameters, to its body.
using AliasMap = std::map<std::string, std::string>;

class PortableTree {
public:
  /// Takes over the aliases of the header in \p Root, if there is one.
  Error read(StringRef Root);
  /// The same for the folder or the file that the output goes to.
  Error readOutput(StringRef Path);
  /// Finds the names that must not be aliased. Call it before translating.
  void survey(const Environment &Env);

  bool covers(const std::string &Name) const { return Aliases.contains(Name); }
  const AliasMap &aliases() const { return Aliases; }
  /// False if a macro called \p Name would also rename a project's declaration.
  bool mayAlias(StringRef Name) const { return !Reserved.contains(Name); }

  bool hasAliases() const { return !Aliases.empty(); }
  void add(const AliasMap &More) { Aliases.insert(More.begin(), More.end()); }
  /// The text of hipshift/portable.h.
  std::string header() const;

private:
  AliasMap Aliases;
  llvm::StringSet<> Reserved;
  /// Whether each alias is under an #ifndef. PyTorch's build renames both sides
  /// of an alias, which would then replace HIP's own macro.
  bool GuardsAliases = false;
  /// The header that was read first. New aliases are added to its text.
  std::optional<std::string> Present;
};

} // namespace hipshift

#endif // HIPSHIFT_PORTABLE_PORTABLETREE_H
