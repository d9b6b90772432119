//===- Spread.h - The statements that a value can get into ------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_SPREAD_H
#define HIPSHIFT_FACTS_SPREAD_H

#include "Facts/Facts.h"

namespace hipshift {

/// \p Origins are sorted tokens of \p Declaration that bring some kind of value
/// into it, as the names of findReachByMember do. Gives the sites for a parse
/// that sees all uses of such values, those through parameters and local
/// variables included. They are sorted. Where tokens cannot follow the values,
/// the one site is the declaration's start.
SmallVector<const Token *> findSpread(Facts &F, TokenRange Declaration,
                                      ArrayRef<const Token *> Origins);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_SPREAD_H
