//===- Definitions.h - The named thing that each token is part of -*- C++ -*-=//

#ifndef HIPSHIFT_SYNTAX_DEFINITIONS_H
#define HIPSHIFT_SYNTAX_DEFINITIONS_H

#include "Syntax/SyntaxFile.h"

namespace hipshift {

/// A macro, class, function, alias, or variable with an initialiser. What is
/// local to a function is part of that function.
struct Definition {
  /// An operator has its class's name. Empty for the rest of the file.
  StringRef Name;
  StringRef Class; ///< The class that it is a member of, or empty.
  const Function *AsFunction = nullptr;
  /// Set where a function stores a `warpSize` in something that is not local.
  bool IsStore = false;
  bool IsField = false; ///< Whether that is a field of another object.
};

class Definitions {
public:
  explicit Definitions(const SyntaxFile &File);

  /// The innermost definition around \p T, a token of the file.
  const Definition &around(const Token &T) const {
    return All[Owners[&T - File.tokens().begin()]];
  }

private:
  void add(TokenRange Tokens, const Definition &What);
  void addValues();
  void addStores();

  const SyntaxFile &File;
  std::vector<Definition> All;
  std::vector<unsigned> Owners; ///< For each token, an index into All.
};

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_DEFINITIONS_H
