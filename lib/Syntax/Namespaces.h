//===- Namespaces.h - Which namespace a name comes from ---------*- C++ -*-===//
//
// Follows namespace aliases, using-declarations, using-directives and macros to
// a library's namespace, whose own headers are not read.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SYNTAX_NAMESPACES_H
#define HIPSHIFT_SYNTAX_NAMESPACES_H

#include "Syntax/TranslationUnit.h"

namespace hipshift {

/// Whether \p Name has a qualifier other than a leading `::`.
bool isQualified(const Token &Name);

/// The `a` of `a::b::Name`, or \p Name itself if no name qualifies it.
const Token &startOfQualifier(const Token &Name);

/// Whether \p Name stands where only a namespace or class can: before `::`, or
/// in a using-directive or namespace alias. A macro may put it there.
bool isUsedAsNamespace(const Token &Name, const TranslationUnit &Unit);

/// Whether \p Name can mean the member of that name in \p Namespace, such as
/// "cub" or "cuda::std". The global namespace is "".
bool isMemberOf(const Token &Name, StringRef Namespace,
                const TranslationUnit &Unit);

/// The names in the unit's file that follow a qualifier which can mean
/// \p Namespace, in source order.
SmallVector<const Token *> findQualifiedNames(StringRef Namespace,
                                              const TranslationUnit &Unit);

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_NAMESPACES_H
