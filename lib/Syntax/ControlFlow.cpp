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

ControlFlow findControlFlow(TokenRange Body) {
  ControlFlow Found;
  for (const Token &T : Body) {
    if (T.InDirective)
      continue;
    const Token *Head = conditionOf(T);
    if (T.is("?")) {
      Found.Choices.push_back(parseConditionalOperator(T));
    } else if (Head && T.is("if")) {
      Found.Choices.push_back(parseIf(*Head));
    } else if (Head && T.is("for")) {
      Found.Loops.push_back(
          {&T, statementFrom(T).drop_until([](const Token &Part) {
             return Part.isOneOf({";", ":"});
           })});
    } else if (T.is("do")) {
      Found.Loops.push_back({&T, statementFrom(T).drop_front()});
    } else if (Head && T.is("while")) {
      auto EndsDoLoop = [&](const Loop &L) {
        return L.Keyword->is("do") &&
               L.Repeated.end() == &Head->afterGroup().next();
      };
      if (llvm::none_of(Found.Loops, EndsDoLoop))
        Found.Loops.push_back({&T, statementFrom(T).drop_front()});
    }
  }
  return Found;
}

} // namespace hipshift
