//===- Pieces.h - A file, cut into its declarations -------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_PIECES_H
#define HIPSHIFT_FACTS_PIECES_H

#include "Facts/MacroTable.h"

namespace hipshift {

/// The code from one declaration at namespace scope to the next.
struct Piece {
  TokenRange Tokens;
  /// The piece matters only to code that uses one of these. They may be too
  /// many, and are none where tokens cannot tell.
  SmallVector<StringRef, 2> Names;
  /// The `{` of a function, if the code around it can be parsed without its
  /// contents.
  const Token *Body = nullptr;
};

/// In source order. Every token outside directives is in one.
std::vector<Piece> cutIntoPieces(const SyntaxFile &File,
                                 const MacroTable &Macros);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_PIECES_H
