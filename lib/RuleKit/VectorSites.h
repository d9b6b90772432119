//===- VectorSites.h - Where a list may initialise a vector -----*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_VECTORSITES_H
#define HIPSHIFT_RULEKIT_VECTORSITES_H

#include "Facts/Facts.h"

namespace hipshift {

/// Sites for Facts::parsesAround. Since C++20, a list may be in parentheses.
SmallVector<const Token *> findVectorSites(Facts &F);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_VECTORSITES_H
