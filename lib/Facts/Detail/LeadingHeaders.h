//===- LeadingHeaders.h - The headers that a file reads first ---*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_DETAIL_LEADINGHEADERS_H
#define HIPSHIFT_FACTS_DETAIL_LEADINGHEADERS_H

#include "Syntax/TranslationUnit.h"

namespace hipshift {

/// Guarded headers that the unit's file reads before any code, directly or not.
/// Its meaning is the same if any prefix of them is included ahead of it.
std::vector<const SyntaxFile *> leadingHeaders(const TranslationUnit &Unit);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_LEADINGHEADERS_H
