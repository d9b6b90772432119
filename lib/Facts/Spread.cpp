//===- Spread.cpp - The statements that a value can get into --------------===//

#include "Facts/Spread.h"
#include "Facts/Pruning.h"
#include "Facts/UnitPieces.h"
#include "Syntax/Keywords.h"
#include "Syntax/Statements.h"
#include "llvm/ADT/DenseSet.h"

namespace hipshift {

/// Whether a declaration can start at \p T.
static bool startsClause(const Token &T) {
  const Token &Before = T.previous();
  return T.isIdentifier() && !T.InDirective && !isStatementKeyword(T) &&
         (Before.isEnd() || Before.isOneOf({";", "{", "}", ":"}) ||
          (Before.is("(") && conditionOf(Before.previous())));
}

static TokenRange clauseFrom(const Token &First) {
  const Token *End = expressionFrom(First).end();
  while (End->is(","))
    End = expressionFrom(End->next()).end();
  return {&First, End};
}

namespace {

class Spread {
public:
  Spread(Facts &F, ArrayRef<const Token *> Origins)
      : File(F.unit().file()), Macros(F.pieces().macros()), Origins(Origins) {}

  /// Says whether tokens could follow the values.
  bool follow(const Function &Around) {
    // The returned value has no name.
    if (holdsValue({Around.Head.begin(), Around.Parameters}) ||
        holdsValue({Around.Head.end(), Around.Body}))
      return false;
    for (TokenRange Parameter : splitList(contentsOf(*Around.Parameters)).Items)
      if (holdsValue(Parameter)) {
        if (mentions(Parameter, "="))
          return false;
        addNamesIn(Parameter);
      }
    for (const Token &T : contentsOf(*Around.Body)) {
      if (startsClause(T) && !addDeclared(clauseFrom(T)))
        return false;
      if (!T.InDirective && isValue(T))
        Sites.push_back(&T);
    }
    return true;
  }

  SmallVector<const Token *> Sites;

private:
  bool isValue(const Token &T) const {
    auto IsCarrier = [&](const Token &Name) {
      return Name.isIdentifier() && Carriers.contains(Name.Text);
    };
    return llvm::binary_search(Origins, &T) || IsCarrier(T) ||
           Macros.expandsTo(T, IsCarrier);
  }

  bool holdsValue(TokenRange Tokens) const {
    return llvm::any_of(Tokens, [&](const Token &T) { return isValue(T); });
  }

  void addNamesIn(TokenRange Tokens) {
    for (const Token &T : Tokens)
      if (T.isIdentifier() && !isSpecifier(T) && !isBuiltinType(T))
        Carriers.insert(T.Text);
  }

  bool addDeclared(TokenRange Clause) {
    if (Clause.end()->is("}") || declaresNothing(Clause, Macros) ||
        !holdsValue(Clause))
      return true;
    SmallVector<StringRef, 2> Names = declaredNames(Clause, File, Macros);
    Carriers.insert_range(Names);
    if (!Names.empty())
      return true;
    addNamesIn(Clause);
    // A macro can declare names that do not show.
    return !Clause.end()->is(";") || Macros.find(Clause.front().Text).empty();
  }

  const SyntaxFile &File;
  const MacroTable &Macros;
  ArrayRef<const Token *> Origins;
  llvm::DenseSet<StringRef> Carriers;
};

} // namespace

SmallVector<const Token *> findSpread(Facts &F, TokenRange Declaration,
                                      ArrayRef<const Token *> Origins) {
  const SyntaxFile &File = F.unit().file();
  const Token *Body = F.pieces().around(Declaration.front(), File)->Body;
  Spread Values(F, Origins);
  if (Body && Values.follow(*File.functionOf(*Body)))
    return std::move(Values.Sites);
  return {Declaration.begin()};
}

} // namespace hipshift
