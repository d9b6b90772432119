//===- Pruning.cpp - What a parse can skip within a declaration -----------===//

#include "Facts/Pruning.h"
#include "Syntax/Keywords.h"
#include "Syntax/Statements.h"

namespace hipshift {

static bool declaresNothing(TokenRange Statement, const MacroTable &Macros,
                            unsigned Depth) {
  constexpr unsigned DeepestMacro = 8;
  if (Statement.empty())
    return true;
  const Token &First = Statement.front();
  if (isStatementKeyword(First) ||
      First.isOneOf({"{", "(", "*", "++", "--", ";", "break", "continue", "asm",
                     "__asm__"}))
    return true;
  if (!First.isIdentifier() || isBuiltinType(First) || isSpecifier(First))
    return false;

  const Token *After = &First.next();
  ArrayRef<const Macro *> Definitions = Macros.find(First.Text);
  while (Definitions.empty() && After->is("::"))
    After += 2;
  if (const Token *Close = findClosingAngle(*After))
    After = Close + 1;
  // `T (*p);` is a declaration.
  bool IsLoneCall =
      After->is("(") && !After->next().is("*") &&
      (After->afterGroup().isOneOf({";", ")"}) || After->afterGroup().isEnd());
  if (Definitions.empty())
    return IsLoneCall || isAssignment(*After) ||
           After->isOneOf({".", "->", "[", "<<", "<<<", ">>", "++", "--"});
  return IsLoneCall && Depth < DeepestMacro &&
         llvm::all_of(
             Definitions,
             [&](const Macro *M) {
               auto EndsEarly = [](const Token &T) {
                 return T.is(";") && !T.enclosing() && !T.next().isEnd();
               };
               return M->IsFunctionLike && llvm::none_of(M->Body, EndsEarly) &&
                      !M->hasParameter(M->Body.begin()->Text) &&
                      declaresNothing(M->Body, Macros, Depth + 1);
             });
}

bool declaresNothing(TokenRange Statement, const MacroTable &Macros) {
  return declaresNothing(Statement, Macros, 0);
}

/// Whether the brackets in \p Tokens pair up alike in every configuration.
static bool isBalanced(TokenRange Tokens) {
  return llvm::all_of(Tokens, [](const Token &T) {
    if (T.What != Token::Kind::Punctuation ||
        !T.isOneOf({"(", ")", "[", "]", "{", "}"}))
      return true;
    return T.partner() && T.partner()->partner() == &T &&
           T.partner()->Branch == T.Branch;
  });
}

/// Whether \p Brace, in \p Statement, holds statements that this one controls.
static bool opensBlock(const Token &Brace, TokenRange Statement) {
  const Token &Before = Brace.previous();
  return Brace.is("{") &&
         (&Brace == Statement.begin() || Before.isOneOf({"else", "do"}) ||
          (Before.is(")") &&
           conditionOf(Before.partner()->previous()) == Before.partner()));
}

bool namesConstructor(const Token &T, const SyntaxFile &File) {
  if (T.previous().is("::")) {
    const Token *Less = findOpeningAngle(T.previous(2));
    return (Less ? Less->previous() : T.previous(2)).is(T.Text);
  }
  const Scope *Around =
      T.enclosing() ? File.scopeOpenedBy(*T.enclosing()) : nullptr;
  return T.previous().is("~") || (Around && T.is(Around->Name));
}

namespace {

class Pruner {
public:
  Pruner(const SyntaxFile &File, ArrayRef<const Token *> Sites,
         const MacroTable &Macros)
      : File(File), Sites(Sites), Macros(Macros) {}

  bool hasSite(TokenRange Tokens) const {
    const auto *Next = llvm::lower_bound(Sites, Tokens.begin());
    return Next != Sites.end() && *Next < Tokens.end();
  }

  /// Whether \p Tokens, or a macro among them, hold one of \p Words.
  bool says(TokenRange Tokens, std::initializer_list<StringRef> Words) const {
    auto IsWord = [&](const Token &T) { return T.isOneOf(Words); };
    return llvm::any_of(Tokens, [&](const Token &T) {
      return IsWord(T) || Macros.expandsTo(T, IsWord);
    });
  }

  /// A body matters to its callers if it gives them a value or a type. That of
  /// a constructor or destructor decides whether an object is plain data.
  void addFunction(const Function &F) {
    if (namesConstructor(*F.Name, File) ||
        says({F.Head.begin(), F.Body}, {"constexpr", "consteval", "auto"}))
      return;
    // Not so in `ALIGNED(8) int a[2] {1, 2}`, which only looks like a function.
    const Token &Last = F.Last->previous();
    bool HoldsStatements = Last.isOneOf({";", "}"}) || Last.isEnd();
    TokenRange Body = tokensFrom(*F.Body, *F.Last);
    if (HoldsStatements && F.Body->Branch == F.Last->Branch &&
        (!hasSite(Body) || isBalanced(Body)))
      addBlock(*F.Body);
  }

  std::vector<Omission> Found;

private:
  void addBlock(const Token &Brace) {
    TokenRange Rest = contentsOf(Brace);
    if (!hasSite(Rest)) {
      if (!Rest.empty())
        Found.push_back({Rest});
      return;
    }
    while (&skipDirectives(*Rest.begin()) < Rest.end()) {
      TokenRange Statement = statementFrom(Rest.front());
      if (Statement.empty() || Statement.end() > Rest.end() ||
          Statement.front().Branch != Statement.back().Branch)
        return;
      addStatement(Statement);
      Rest = {Statement.end(), Rest.end()};
    }
  }

  void addStatement(TokenRange Statement) {
    if (hasSite(Statement)) {
      for (const Token *T = Statement.begin(); T < Statement.end();
           T = &T->afterGroup())
        if (opensBlock(*T, Statement))
          addBlock(*T);
      return;
    }
    if (mayBeSeveral(Statement))
      return;
    if (declaresNothing(Statement, Macros))
      Found.push_back({withPragmas(Statement)});
    else if (SmallVector<StringRef, 2> Names =
                 declaredNames(Statement, File, Macros);
             !Names.empty() && Statement.back().is(";"))
      Found.push_back({Statement, std::move(Names)});
  }

  /// As are `case 1: if (a) {} int b;` and `if (a) MACRO(x) int b;`.
  bool mayBeSeveral(TokenRange Statement) const {
    for (const Token *T = Statement.begin(); T < Statement.end();
         T = &T->afterGroup())
      if (T->is("case") ||
          (T->previous().isOneOf({")", "else"}) &&
           !Macros.find(T->Text).empty() && !T->next().afterGroup().is(";") &&
           !T->next().is(";")))
        return true;
    return false;
  }

  /// A `#pragma unroll` must go with its loop.
  TokenRange withPragmas(TokenRange Statement) const {
    for (;;) {
      const Directive *Before = File.directiveOf(Statement.front().previous());
      if (!Before || !Before->Name->is("pragma"))
        return Statement;
      Statement = {&Before->hash(), Statement.end()};
    }
  }

  const SyntaxFile &File;
  ArrayRef<const Token *> Sites;
  const MacroTable &Macros;
};

} // namespace

std::vector<Omission> prune(const Piece &P, ArrayRef<const Token *> Sites,
                            const MacroTable &Macros, bool Instantiates) {
  if (!P.StandsAlone || llvm::any_of(Sites, [&](const Token *Site) {
        return !isInBody(*Site, *P.File);
      }))
    return {};
  Pruner Cuts(*P.File, Sites, Macros);
  const std::vector<Function> &Functions = P.File->outline().Functions;
  const Token *Unread = P.Tokens.begin();
  for (auto F =
           std::ranges::lower_bound(Functions, Unread, {}, &Function::Name);
       F != Functions.end() && F->Last < P.Tokens.end(); ++F) {
    if (!F->Body || !F->Body->partner())
      continue;
    if (Instantiates && Cuts.says({Unread, F->Body}, {"template"}))
      break;
    Unread = F->Last;
    Cuts.addFunction(*F);
  }
  return std::move(Cuts.Found);
}

} // namespace hipshift
