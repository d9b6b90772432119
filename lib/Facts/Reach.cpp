//===- Reach.cpp - The code that can meet a type --------------------------===//

#include "Facts/Reach.h"
#include "Facts/UnitPieces.h"
#include "Syntax/Keywords.h"

namespace hipshift {

namespace {

class Search {
public:
  explicit Search(Facts &F) : F(F), Unit(F.unit()) {}

  Reach from(ArrayRef<StringRef> Seeds) {
    Names.insert_range(Seeds);
    for (size_t Next = 0; Next < Names.size();) {
      StringRef Name = Names[Next++];
      for (const SyntaxFile *File : Unit.files())
        for (const Token *Use : File->uses(Name))
          follow(*Use, *File);
    }
    llvm::sort(Reached, [](TokenRange A, TokenRange B) {
      return A.begin() < B.begin();
    });
    Reached.erase(llvm::unique(Reached,
                               [](TokenRange A, TokenRange B) {
                                 return A.begin() == B.begin();
                               }),
                  Reached.end());
    return {std::move(Names), std::move(Reached)};
  }

private:
  void follow(const Token &Use, const SyntaxFile &File) {
    if (Use.InDirective) {
      if (const Macro *Around = File.macroOf(Use))
        Names.insert(Around->Name->Text);
      return;
    }
    const Piece &P = *F.pieces().around(Use, File);
    if (&File == &Unit.file())
      Reached.push_back(P.Tokens);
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

  Facts &F;
  const TranslationUnit &Unit;
  llvm::SetVector<StringRef> Names;
  std::vector<TokenRange> Reached;
  llvm::DenseSet<const Piece *> Followed;
};

} // namespace

Reach findReach(Facts &F, ArrayRef<StringRef> Names) {
  return Search(F).from(Names);
}

} // namespace hipshift
