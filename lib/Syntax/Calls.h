//===- Calls.h - Calls, lists and launches, on tokens -----------*- C++ -*-===//

#ifndef HIPSHIFT_SYNTAX_CALLS_H
#define HIPSHIFT_SYNTAX_CALLS_H

#include "Core/Token.h"

namespace hipshift {

/// Items that commas separate.
struct List {
  SmallVector<TokenRange, 4> Items;
  /// False if the compiler may count the items differently: the list holds a
  /// directive, `__VA_ARGS__` or a pack, or `a < b, c > (d)`.
  bool IsCertain = true;
};

/// Splits at the commas outside brackets and template argument lists. A
/// trailing comma adds no item.
List splitList(TokenRange Tokens);

/// The `>`, `>>` or `>>>` that ends the template argument list which \p Less
/// would open, or null if it cannot open one.
const Token *findClosingAngle(const Token &Less);
/// The reverse, for a \p Greater that ends a template argument list.
const Token *findOpeningAngle(const Token &Greater);

/// The end of `template <...>`, in which `=` may appear, given its `<`. If it
/// has none, \p Less itself.
const Token *endOfTemplateHead(const Token &Less);

/// `name(arguments)` or `name<...>(arguments)`.
struct Call {
  const Token *Name;
  const Token *Open;
  const Token *Close;
  SmallVector<TokenRange, 4> Arguments;
  bool IsCertain; ///< See List.

  TokenRange tokens() const { return tokensFrom(*Name, *Close); }
  Span span() const { return spanOf(tokens()); }
};

std::optional<Call> parseCall(const Token &Name);

/// The first token of the postfix expression that ends with \p Last: for the
/// `c` of `x + a[i].b->c`, the `a`.
const Token &startOfPostfix(const Token &Last);

/// The `<<<...>>>` of a launch. Chevrons with blanks in them are several
/// tokens.
struct Launch {
  TokenRange Open;
  TokenRange Close;
  List Configuration;
};

std::vector<Launch> findLaunches(TokenRange Tokens);

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_CALLS_H
