//===- NarrowingSites.h - Lists that tokens cannot clear of narrowing -*- C++
//-*-===//

#ifndef HIPSHIFT_RULES_COMMON_NARROWINGSITES_H
#define HIPSHIFT_RULES_COMMON_NARROWINGSITES_H

#include "Syntax/TranslationUnit.h"

namespace hipshift {

/// Where compiling the unit's file may narrow a value in braces.
SmallVector<const Token *> findNarrowingSites(const TranslationUnit &Unit);

} // namespace hipshift

#endif // HIPSHIFT_RULES_COMMON_NARROWINGSITES_H
