//===- Outline.h - Namespaces, classes and functions ------------*- C++ -*-===//
//
// Found from brackets and keywords alone, so it covers every #if branch. What a
// macro declares is not seen.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SYNTAX_OUTLINE_H
#define HIPSHIFT_SYNTAX_OUTLINE_H

#include "Core/Token.h"

namespace hipshift {

struct Function {
  /// The unqualified name; `operator` for an operator, `[` for a lambda.
  const Token *Name;
  /// From the first specifier, or `template`, to the end of the parameters.
  TokenRange Head;
  const Token *Parameters; ///< The `(`, or null for a lambda that has none.
  const Token *Body;       ///< The `{`, or null for a mere declaration.
  const Token *Last;       ///< The `}` or the `;`.

  TokenRange tokens() const { return tokensFrom(Head.front(), *Last); }
  /// The `A` of `A::f` or `A<T>::f`, or empty.
  StringRef qualifier() const;
};

struct Scope {
  enum class Kind { Namespace, Class };

  Kind What;
  StringRef Name; ///< Empty if anonymous, and for `extern "C"`.
  const Token *Body;
};

/// Each list is in source order.
struct Outline {
  std::vector<Function> Functions;
  /// Only lambdas that carry `__device__` or another word of their own.
  std::vector<Function> AnnotatedLambdas;
  std::vector<Scope> Scopes;
};

Outline parseOutline(TokenRange Tokens);

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_OUTLINE_H
