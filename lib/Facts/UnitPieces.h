//===- UnitPieces.h - A unit, cut into its declarations ---------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_UNITPIECES_H
#define HIPSHIFT_FACTS_UNITPIECES_H

#include "Facts/Pieces.h"
#include "Syntax/TranslationUnit.h"

namespace hipshift {

/// Cuts each file when it is first needed. The prelude counts as one.
class UnitPieces {
public:
  explicit UnitPieces(const TranslationUnit &Unit);

  const TranslationUnit &unit() const { return Unit; }
  ArrayRef<const SyntaxFile *> files() const { return Files; }
  const MacroTable &macros() const { return Macros; }

  ArrayRef<Piece> in(const SyntaxFile &File);
  /// The piece that holds \p T, a token of \p File, or null.
  const Piece *around(const Token &T, const SyntaxFile &File);
  const PiecesByName &byName();

private:
  const TranslationUnit &Unit;
  SmallVector<const SyntaxFile *> Files;
  MacroTable Macros;
  llvm::DenseMap<const SyntaxFile *, std::vector<Piece>> ByFile;
  PiecesByName ByName;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_UNITPIECES_H
