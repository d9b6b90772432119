//===- Reach.cpp - The code that can meet a type --------------------------===//

#include "Facts/Reach.h"
#include "Facts/UnitPieces.h"
#include "Syntax/Keywords.h"
#include "Syntax/Statements.h"

namespace hipshift {

/// A structured binding reads members without naming them.
static bool hasBinding(const SyntaxFile *File) {
  return llvm::any_of(File->uses("auto"),
                      [](const Token *Auto) { return bindingAfter(*Auto); });
}

namespace {

class Search {
public:
  Search(Facts &F, bool ByMember)
      : F(F), Unit(F.unit()), ByMember(ByMember),
        ByClass(!ByMember || llvm::any_of(Unit.files(), hasBinding)) {}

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
  /// Says whether \p Use is in a member of a class, and that has a name.
  bool followMember(const Token &Use, const SyntaxFile &File) {
    if (const Function *Method = File.functionOf(Use)) {
      if (isInBody(Use, File) && !mentions(Method->Head, "auto"))
        return true;
      if (Method->Name->is("operator"))
        return false;
      Names.insert(Method->Name->Text);
      return true;
    }
    const Scope *In =
        Use.enclosing() ? File.scopeOpenedBy(*Use.enclosing()) : nullptr;
    if (!In || In->What != Scope::Kind::Class)
      return false;
    const Token *First = &Use, *End = &Use;
    while (First->previous().isIdentifier() ||
           First->previous().isOneOf({"::", "<"}))
      --First;
    while (!End->isOneOf({";", "}"}) && !End->isEnd())
      End = &End->afterGroup();
    SmallVector<StringRef, 2> Members =
        declaredNames(tokensFrom(*First, *End), File, F.pieces().macros());
    Names.insert_range(Members);
    return !Members.empty();
  }

  void follow(const Token &Use, const SyntaxFile &File) {
    if (Use.InDirective) {
      if (const Macro *Around = File.macroOf(Use))
        Names.insert(Around->Name->Text);
      return;
    }
    const Piece &P = *F.pieces().around(Use, File);
    if (&File == &Unit.file())
      Reached.push_back(P.Tokens);
    if (ByMember && P.StandsAlone && !P.Body && followMember(Use, File) &&
        !ByClass)
      return;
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
  bool ByMember, ByClass;
  llvm::SetVector<StringRef> Names;
  std::vector<TokenRange> Reached;
  llvm::DenseSet<const Piece *> Followed;
};

} // namespace

Reach findReach(Facts &F, ArrayRef<StringRef> Names) {
  return Search(F, /*ByMember=*/false).from(Names);
}

Reach findReachByMember(Facts &F, ArrayRef<StringRef> Names) {
  return Search(F, /*ByMember=*/true).from(Names);
}

} // namespace hipshift
