//===- Reach.h - The code that can meet a type ------------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_REACH_H
#define HIPSHIFT_FACTS_REACH_H

#include "Syntax/TranslationUnit.h"

namespace hipshift {

/// The declarations of the unit's file, in source order, that use one of \p
/// Names, or a macro, type, variable or function whose own declaration does,
/// and so on. Only these, and templates, can hold a value of a type so named.
std::vector<TokenRange> declarationsReaching(const TranslationUnit &Unit,
                                             ArrayRef<StringRef> Names);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_REACH_H
