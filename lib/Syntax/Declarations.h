//===- Declarations.h - What a token declares -------------------*- C++ -*-===//
//
// Recognises declarations on tokens, so it covers macro bodies and branches
// that no parse sees. Tokens that can also be read as an expression, such as
// `a * b`, count only where an expression would be useless.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SYNTAX_DECLARATIONS_H
#define HIPSHIFT_SYNTAX_DECLARATIONS_H

#include "Syntax/SyntaxFile.h"

namespace hipshift {

struct Declaration {
  enum class Kind {
    Macro,
    Namespace,
    NamespaceAlias,
    Class, ///< Or an enumeration.
    TypeAlias,
    Function,
    Enumerator,
    Variable, ///< Or a data member.
    Parameter,
    TemplateParameter,
  };

  Kind What;
  const Token *Name;
  const SyntaxFile *File;
  /// The specifiers: `static const int` for each name of `static const int a,
  /// *b`. For an alias, what it stands for.
  TokenRange Type;
  /// The `*`, `&` and qualifiers between Type and the name.
  TokenRange Pointers;
  /// The expression after `=`, or a macro's body.
  TokenRange Value;
  /// From where the name can be used to the end of its block, or of the file.
  TokenRange Visible;
  /// The class or named namespace that it is a member of, if any.
  const Scope *In = nullptr;
  /// Whether nothing outside Visible can refer to it.
  bool IsLocal = false;

  bool isVisibleAt(const Token &Use) const;
};

/// The declaration or #define that introduces \p Name, if \p Name is one's
/// name. A using-declaration introduces nothing.
std::optional<Declaration> parseDeclaration(const Token &Name,
                                            const SyntaxFile &File);

inline bool isDeclaration(const Token &Name, const SyntaxFile &File) {
  return parseDeclaration(Name, File).has_value();
}

/// The innermost declaration in \p File that is visible at \p Use. Nothing for
/// a macro's parameter, or a name after `.`, `->` or `::`.
std::optional<Declaration> nearestDeclaration(const Token &Use,
                                              const SyntaxFile &File);

/// The words of the type of the variable \p Use, with a `*` for an array and
/// without `&` or storage classes. Empty if tokens cannot tell.
SmallVector<StringRef> declaredType(const Token &Use, const SyntaxFile &File);

/// The tokens from the `template` to the end of the templated declaration, for
/// the innermost template around \p T. Empty if there is none.
TokenRange templateAround(const Token &T);

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_DECLARATIONS_H
