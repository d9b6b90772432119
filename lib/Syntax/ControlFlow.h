//===- ControlFlow.h - A function's branches and loops ----------*- C++ -*-===//

#ifndef HIPSHIFT_SYNTAX_CONTROLFLOW_H
#define HIPSHIFT_SYNTAX_CONTROLFLOW_H

#include "Syntax/Statements.h"

namespace hipshift {

/// An `if` statement or a `?:`.
struct Choice {
  TokenRange Condition;
  TokenRange Then;
  TokenRange Else;

  /// Whether \p A and \p B lie in opposite arms.
  bool separates(const Token &A, const Token &B) const {
    return (holds(Then, A) && holds(Else, B)) ||
           (holds(Then, B) && holds(Else, A));
  }
};

struct Loop {
  const Token *Keyword;
  /// All that repeats: not a `for`'s first clause.
  TokenRange Repeated;
};

struct ControlFlow {
  std::vector<Choice> Choices;
  std::vector<Loop> Loops;
};

/// Finds them on tokens, so it does not see those that macros hide.
ControlFlow findControlFlow(TokenRange Body);

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_CONTROLFLOW_H
