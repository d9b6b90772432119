//===- ControlFlow.h - A function's branches and loops ----------*- C++ -*-===//

#ifndef HIPSHIFT_SYNTAX_CONTROLFLOW_H
#define HIPSHIFT_SYNTAX_CONTROLFLOW_H

#include "Syntax/Statements.h"

namespace hipshift {

/// An `if` statement, a `?:`, or a `case` with the later ones as its Else.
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
  /// `for`, `while`, `do`, or the label that a `goto` jumps back to.
  const Token *Keyword;
  /// All that repeats: not a `for`'s first clause.
  TokenRange Repeated;
  TokenRange Condition;
  TokenRange Body; ///< Empty for a `goto`.
  TokenRange Step; ///< A `for`'s last clause.
};

struct ControlFlow {
  std::vector<Choice> Choices;
  std::vector<Loop> Loops;
};

/// In source order. \p Body is a function's or a macro's, and the macros that
/// it uses are not expanded.
ControlFlow findControlFlow(TokenRange Body);

/// The statements of a block's \p Contents, without their `case` labels.
SmallVector<TokenRange> statementsOf(TokenRange Contents);

/// Whether \p Statement, or the last one in its braces, is a jump.
bool endsInJump(TokenRange Statement);

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_CONTROLFLOW_H
