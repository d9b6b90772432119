//===- NarrowingSites.h - Lists that tokens cannot clear of narrowing -----===//

#ifndef HIPSHIFT_RULEKIT_NARROWINGSITES_H
#define HIPSHIFT_RULEKIT_NARROWINGSITES_H

#include "Syntax/TranslationUnit.h"

namespace hipshift {

/// Where compiling the unit's file may narrow a value in braces.
SmallVector<const Token *> findNarrowingSites(const TranslationUnit &Unit);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_NARROWINGSITES_H
