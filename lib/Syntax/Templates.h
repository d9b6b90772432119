//===- Templates.h - Code that has a meaning only where it is used --------===//

#ifndef HIPSHIFT_SYNTAX_TEMPLATES_H
#define HIPSHIFT_SYNTAX_TEMPLATES_H

#include "Syntax/TranslationUnit.h"

namespace hipshift {

/// The templates and generic lambdas of \p File, one of the unit's, in source
/// order and without those inside another. A range may be too long.
std::vector<TokenRange> templatesIn(const SyntaxFile &File,
                                    const TranslationUnit &Unit);

/// Whether \p File has a call or a function outside its templates.
bool mayInstantiate(const SyntaxFile &File, const TranslationUnit &Unit);

/// Whether \p T is in one of \p Ranges, which are in order and do not overlap.
bool holds(ArrayRef<TokenRange> Ranges, const Token &T);

/// The macros' uses, in the code of \p File, that can expand to one of \p
/// Written, which are tokens of the unit's files.
SmallVector<const Token *> expansionsOf(ArrayRef<const Token *> Written,
                                        const SyntaxFile &File,
                                        const TranslationUnit &Unit);

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_TEMPLATES_H
