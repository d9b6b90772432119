//===- AsmStatement.h - GNU asm statements, on tokens -----------*- C++ -*-===//

#ifndef HIPSHIFT_RULES_PTX_DETAIL_ASMSTATEMENT_H
#define HIPSHIFT_RULES_PTX_DETAIL_ASMSTATEMENT_H

#include "Syntax/TranslationUnit.h"

namespace hipshift::rules {

struct AsmOperand {
  StringRef Name; ///< The `x` of `[x] "r"(a)`.
  TokenRange Constraint;
  TokenRange Expression;
};

struct AsmStatement {
  TokenRange Tokens; ///< From the keyword to the closing parenthesis.
  TokenRange Template;
  SmallVector<AsmOperand> Operands;
  /// False if a directive or a macro hides some of the operands.
  bool IsLegible = true;

  const Token &keyword() const { return Tokens.front(); }
};

/// In source order. A macro that only stands for `asm volatile` counts as the
/// keyword. Statements that have a translation beside them are left out.
std::vector<AsmStatement> findAsmStatements(const TranslationUnit &Unit);

} // namespace hipshift::rules

#endif // HIPSHIFT_RULES_PTX_DETAIL_ASMSTATEMENT_H
