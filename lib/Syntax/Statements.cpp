//===- Statements.cpp - Where statements and expressions end --------------===//

#include "Syntax/Statements.h"

namespace hipshift {

static bool closes(const Token &T) {
  return T.isEnd() || T.isOneOf({")", "]", "}"});
}

const Token &skipDirectives(const Token &From) {
  const Token *T = &From;
  while (T->is("#") && (!T->previous().InDirective || T->previous().isEnd())) {
    while (!T->isEnd())
      ++T;
    ++T;
  }
  return *T;
}

const Token *conditionOf(const Token &Keyword) {
  if (!Keyword.isOneOf({"if", "while", "for", "switch"}))
    return nullptr;
  const Token &Open = Keyword.next(Keyword.next().is("constexpr") ? 2 : 1);
  return Open.is("(") && Open.isOpening() ? &Open : nullptr;
}

TokenRange statementFrom(const Token &Start) {
  const Token &First = skipDirectives(Start);
  const Token *End = &First;
  // An `else if` chain can be long, so it is walked, not recursed into.
  while (const Token *Head = conditionOf(*End)) {
    bool IsIf = End->is("if");
    End = statementFrom(Head->afterGroup()).end();
    if (!IsIf || !skipDirectives(*End).is("else"))
      return {&First, End};
    End = &skipDirectives(skipDirectives(*End).next());
  }
  if (End->is("{"))
    return {&First, &End->afterGroup()};
  if (End->is("do"))
    End = statementFrom(End->next()).end();
  while (!End->is(";") && !closes(*End))
    End = &skipDirectives(End->afterGroup());
  return {&First, End->is(";") ? End + 1 : End};
}

TokenRange expressionFrom(const Token &First) {
  const Token *End = &First;
  while (!End->isOneOf({";", ","}) && !closes(*End))
    End = &End->afterGroup();
  return {&First, End};
}

bool isAssignment(const Token &Operator) {
  return Operator.isOneOf(
      {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="});
}

const Token *bindingAfter(const Token &Auto) {
  const Token *T = &Auto.next();
  while (T->isOneOf({"const", "&", "&&"}))
    ++T;
  return T->is("[") && T->partner() && T->next().isIdentifier() ? T : nullptr;
}

} // namespace hipshift
