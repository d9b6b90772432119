//===- ControlFlow.cpp - A function's branches and loops ------------------===//

#include "Syntax/ControlFlow.h"

namespace hipshift {

static Choice parseIf(const Token &Head) {
  Choice If{contentsOf(Head), statementFrom(Head.afterGroup()), {}};
  if (const Token &After = skipDirectives(*If.Then.end()); After.is("else"))
    If.Else = statementFrom(After.next());
  return If;
}

static Choice parseConditionalOperator(const Token &Question) {
  const Token *First = &Question;
  for (const Token *T = First - 1;
       !T->isEnd() && !T->isOpening() && !isAssignment(*T) &&
       !T->isOneOf({";", ",", "?", ":", "}", "return"});
       T = First - 1)
    First = T->partner() ? T->partner() : T;
  TokenRange Arms = expressionFrom(Question.next());
  const Token *Colon = llvm::find_if(Arms, [&](const Token &T) {
    return T.is(":") && T.enclosing() == Question.enclosing();
  });
  return {{First, &Question}, {Arms.begin(), Colon}, {Colon, Arms.end()}};
}

SmallVector<TokenRange> statementsOf(TokenRange Contents) {
  SmallVector<TokenRange> Found;
  for (const Token *T = Contents.begin();
       (T = &skipDirectives(*T)) < Contents.end();) {
    if (T->isOneOf({"case", "default"})) {
      T = std::find_if(T, Contents.end(),
                       [](const Token &End) { return End.is(":"); }) +
          1;
      continue;
    }
    TokenRange Statement = statementFrom(*T);
    // `MACRO(x) { ... }` needs no semicolon.
    if (const Token &Brace = T->next().afterGroup();
        !conditionOf(*T) && T->next().is("(") && Brace.is("{"))
      Statement = {T, &Brace.afterGroup()};
    if (Statement.empty())
      break;
    Found.push_back(Statement);
    T = Statement.end();
  }
  return Found;
}

bool endsInJump(TokenRange Statement) {
  if (Statement.empty())
    return false;
  if (!Statement.front().is("{"))
    return Statement.front().isOneOf({"return", "break", "continue", "goto"});
  const SmallVector<TokenRange> Inner =
      statementsOf(contentsOf(Statement.front()));
  return !Inner.empty() && endsInJump(Inner.back());
}

static void addCases(const Token &Head, std::vector<Choice> &Choices) {
  const Token &Brace = Head.afterGroup();
  const TokenRange Cases = contentsOf(Brace);
  const Token *Begin = Cases.begin();
  for (const Token &T : Cases)
    if (T.isOneOf({"case", "default"}) && T.enclosing() == &Brace && &T > Begin)
      Choices.push_back({contentsOf(Head),
                         {std::exchange(Begin, &T), &T},
                         {&T, Cases.end()}});
}

static Loop parseLoop(const Token &Keyword) {
  Loop L{&Keyword, statementFrom(Keyword).drop_front()};
  const Token *Head = conditionOf(Keyword);
  L.Body = statementFrom(Head ? Head->afterGroup() : Keyword.next());
  if (!Head)
    Head = conditionOf(skipDirectives(*L.Body.end()));
  if (Head)
    L.Condition = contentsOf(*Head);
  if (Keyword.is("for")) {
    const auto EndsClause = [&](const Token &T) {
      return T.isOneOf({";", ":"}) && T.enclosing() == Head;
    };
    L.Repeated = L.Repeated.drop_until(EndsClause);
    const TokenRange Rest = L.Condition.drop_until(EndsClause);
    const Token *End = std::find_if(Rest.begin() + !Rest.empty(), Rest.end(),
                                    [](const Token &T) { return T.is(";"); });
    L.Condition = {Rest.begin() + !Rest.empty(), End};
    L.Step = {End + (End != Rest.end()), Rest.end()};
  }
  return L;
}

/// The loop of the label \p Label, if a `goto` jumps back to it.
static std::optional<Loop> parseBackwardJump(const Token &Label,
                                             TokenRange Body) {
  for (const Token &T : llvm::reverse(TokenRange(&Label, Body.end())))
    if (T.is("goto") && T.next().is(Label.Text))
      return Loop{&Label, tokensFrom(Label, T.next(2))};
  return std::nullopt;
}

ControlFlow findControlFlow(TokenRange Body) {
  ControlFlow Found;
  for (const Token *T = Body.begin(); (T = &skipDirectives(*T)) < Body.end();
       ++T) {
    const Token *Head = conditionOf(*T);
    const auto EndsDoLoop = [&](const Loop &L) {
      return L.Keyword->is("do") && L.Condition.begin() == Head + 1;
    };
    if (T->is("?"))
      Found.Choices.push_back(parseConditionalOperator(*T));
    else if (Head && T->is("if"))
      Found.Choices.push_back(parseIf(*Head));
    else if (Head && T->is("switch"))
      addCases(*Head, Found.Choices);
    else if (T->is("do") || (Head && llvm::none_of(Found.Loops, EndsDoLoop)))
      Found.Loops.push_back(parseLoop(*T));
    else if (T->isIdentifier() && T->next().is(":") &&
             T->previous().isOneOf({";", "{", "}"}))
      if (std::optional<Loop> L = parseBackwardJump(*T, Body))
        Found.Loops.push_back(*L);
  }
  return Found;
}

} // namespace hipshift
