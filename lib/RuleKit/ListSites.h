//===- ListSites.h - Where a file's code applies braced lists ---*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_LISTSITES_H
#define HIPSHIFT_RULEKIT_LISTSITES_H

#include "Syntax/TranslationUnit.h"

namespace hipshift {

/// Whether \p Brace holds values, rather than statements or declarations.
bool opensList(const Token &Brace, const SyntaxFile &File);

/// Sites for Facts::parsesAround: the file's own lists, its uses of macros that
/// hold one, and the lists of headers' templates that it may instantiate.
/// \p Matters is given each list's `{`, and leaves out those that tokens
/// settle.
SmallVector<const Token *>
findListSites(const TranslationUnit &Unit,
              llvm::function_ref<bool(const Token &)> Matters);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_LISTSITES_H
