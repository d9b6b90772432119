//===- Pruning.h - What a parse can skip within a declaration ---*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_PRUNING_H
#define HIPSHIFT_FACTS_PRUNING_H

#include "Facts/Pieces.h"

namespace hipshift {

/// Code that matters only to what uses one of its Names, so never if it has
/// none.
struct Omission {
  TokenRange Tokens;
  SmallVector<StringRef, 2> Names;
};

/// The bodies in \p P that tell their callers nothing, and the statements that
/// have no bearing on \p Sites, in source order. The sites are sorted.
/// \p Instantiates says that the bodies of templates matter.
std::vector<Omission> prune(const Piece &P, ArrayRef<const Token *> Sites,
                            const MacroTable &Macros, bool Instantiates);

/// Whether \p T names a constructor or a destructor in its declaration.
bool namesConstructor(const Token &T, const SyntaxFile &File);

/// Whether \p Statement plainly introduces no name for those after it.
bool declaresNothing(TokenRange Statement, const MacroTable &Macros);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_PRUNING_H
