//===- UnitPieces.cpp - A unit, cut into its declarations -----------------===//

#include "Facts/UnitPieces.h"
#include "Facts/Prelude.h"

namespace hipshift {

UnitPieces::UnitPieces(const TranslationUnit &Unit)
    : Unit(Unit), Files(withPrelude(Unit)), Macros(Files) {}

ArrayRef<Piece> UnitPieces::in(const SyntaxFile &File) {
  if (&File == &prelude()) {
    static const std::vector<Piece> Shared =
        cutIntoPieces(File, MacroTable({}));
    return Shared;
  }
  auto [Entry, IsNew] = ByFile.try_emplace(&File);
  if (IsNew)
    Entry->second = cutIntoPieces(File, Macros);
  return Entry->second;
}

const Piece *UnitPieces::around(const Token &T, const SyntaxFile &File) {
  ArrayRef<Piece> All = in(File);
  const Piece *Next = llvm::partition_point(
      All, [&](const Piece &P) { return P.Tokens.end() <= &T; });
  return Next != All.end() && holds(Next->Tokens, T) ? Next : nullptr;
}

const PiecesByName &UnitPieces::byName() {
  if (ByName.empty())
    for (const SyntaxFile *File : Files)
      for (const Piece &P : in(*File))
        for (StringRef Name : P.Names)
          ByName[Name].push_back(&P);
  return ByName;
}

} // namespace hipshift
