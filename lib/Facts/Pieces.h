//===- Pieces.h - A file, cut into its declarations -------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_PIECES_H
#define HIPSHIFT_FACTS_PIECES_H

#include "Facts/MacroTable.h"

namespace hipshift {

/// The code from one declaration at namespace scope to the next.
struct Piece {
  const SyntaxFile *File;
  TokenRange Tokens;
  /// The `{` of a function that stands alone.
  const Token *Body = nullptr;
  /// The piece matters only to code that uses one of these. They may be too
  /// many, and are none where tokens cannot tell.
  SmallVector<StringRef, 2> Names;
  /// Whether it is one whole declaration, whatever its macros expand to.
  bool StandsAlone = false;
};

using PiecesByName = llvm::DenseMap<StringRef, SmallVector<const Piece *, 1>>;

/// In source order. Every token outside directives is in one.
std::vector<Piece> cutIntoPieces(const SyntaxFile &File,
                                 const MacroTable &Macros);

/// What Piece::Names would be for \p Declaration, which may be a local one.
SmallVector<StringRef, 2> declaredNames(TokenRange Declaration,
                                        const SyntaxFile &File,
                                        const MacroTable &Macros);

/// Whether \p T lies between the braces of a function.
bool isInBody(const Token &T, const SyntaxFile &File);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_PIECES_H
