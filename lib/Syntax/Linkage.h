//===- Linkage.h - The namespaces around a token ----------------*- C++ -*-===//

#ifndef HIPSHIFT_SYNTAX_LINKAGE_H
#define HIPSHIFT_SYNTAX_LINKAGE_H

#include "Core/Token.h"

namespace hipshift {

/// Whether only namespaces and `extern "C"` blocks lie around \p T.
inline bool isAtNamespaceScope(const Token &T) {
  const Token *Open = T.enclosing();
  if (!Open)
    return true;
  const Token *Before = &Open->previous();
  while (Before->isIdentifier() && Before->previous().is("::"))
    Before = &Before->previous(2);
  return Open->is("{") && (Before->is("namespace") ||
                           Before->previous().isOneOf({"namespace", "extern"}));
}

inline bool isInUnnamedNamespace(const Token &T) {
  for (const Token *Open = T.enclosing(); Open; Open = Open->enclosing()) {
    if (Open->previous(2).is("extern"))
      return false;
    if (Open->previous().is("namespace"))
      return true;
  }
  return false;
}

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_LINKAGE_H
