//===- CallChains.h - The code that instantiates a site ---------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_CALLCHAINS_H
#define HIPSHIFT_FACTS_CALLCHAINS_H

#include "Facts/UnitPieces.h"

namespace hipshift {

/// Sorted tokens, by the piece that holds them.
using SitesByPiece = llvm::DenseMap<const Piece *, SmallVector<const Token *>>;

/// \p Sites, of any of the unit's files, with the uses of the templates and
/// macros around them, the uses of those around these, and so on. Nothing, if a
/// use need not name what it instantiates, as that of an operator does not.
std::optional<SitesByPiece> findCallChains(UnitPieces &Pieces,
                                           ArrayRef<const Token *> Sites);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_CALLCHAINS_H
