//===- Reach.cpp - The code that can meet a type --------------------------===//

#include "Facts/Reach.h"
#include "Facts/Pieces.h"
#include "Syntax/Keywords.h"

#include <map>

namespace hipshift {

namespace {

class Search {
public:
  explicit Search(const TranslationUnit &Unit) : Unit(Unit) {}

  Reach from(ArrayRef<StringRef> Seeds) {
    Names.insert_range(Seeds);
    for (size_t Next = 0; Next < Names.size();) {
      StringRef Name = Names[Next++];
      for (const SyntaxFile *File : Unit.files())
        for (const Token *Use : File->uses(Name))
          follow(*Use, *File);
    }
    std::vector<TokenRange> Found;
    for (const Piece &P : Pieces[&Unit.file()])
      if (Reached.contains(&P))
        Found.push_back(P.Tokens);
    return {std::move(Names), std::move(Found)};
  }

private:
  const Piece &pieceAround(const Token &T, const SyntaxFile &File) {
    if (!Macros)
      Macros.emplace(Unit.files());
    std::vector<Piece> &All = Pieces[&File];
    if (All.empty())
      All = cutIntoPieces(File, *Macros);
    return *llvm::partition_point(
        All, [&](const Piece &P) { return P.Tokens.end() <= &T; });
  }

  void follow(const Token &Use, const SyntaxFile &File) {
    if (Use.InDirective) {
      if (const Macro *Around = File.macroOf(Use))
        Names.insert(Around->Name->Text);
      return;
    }
    const Piece &P = pieceAround(Use, File);
    Reached.insert(&P);
    TokenRange Head(P.Tokens.begin(), P.Body ? P.Body : P.Tokens.end());
    // A body shows through a deduced return type alone.
    if ((!holds(Head, Use) && !mentions(Head, "auto")) ||
        !Followed.insert(&P).second)
      return;
    Names.insert_range(P.Names);
    // An operator is reached through its operands.
    if (P.Names.empty() && !(P.Body && mentions(Head, "operator")))
      for (const Token &T : Head)
        if (T.isIdentifier() && !isSpecifier(T) && !isBuiltinType(T) &&
            !isStatementKeyword(T))
          Names.insert(T.Text);
  }

  const TranslationUnit &Unit;
  std::optional<MacroTable> Macros;
  std::map<const SyntaxFile *, std::vector<Piece>> Pieces;
  llvm::SetVector<StringRef> Names;
  llvm::DenseSet<const Piece *> Reached, Followed;
};

} // namespace

Reach findReach(const TranslationUnit &Unit, ArrayRef<StringRef> Names) {
  return Search(Unit).from(Names);
}

} // namespace hipshift
