//===- Statements.h - Where statements and expressions end ------*- C++ -*-===//

#ifndef HIPSHIFT_SYNTAX_STATEMENTS_H
#define HIPSHIFT_SYNTAX_STATEMENTS_H

#include "Core/Token.h"

namespace hipshift {

/// The first token from \p From on that starts no directive.
const Token &skipDirectives(const Token &From);

/// The `(` of an `if`, `while`, `for` or `switch`, or null.
const Token *conditionOf(const Token &Keyword);

/// The statement at \p Start, with those that it controls.
TokenRange statementFrom(const Token &Start);

/// From \p First up to the `;`, `,` or closing bracket that ends an expression.
TokenRange expressionFrom(const Token &First);

bool isAssignment(const Token &Operator);

/// The `[` of `auto &[x, y]`, or null.
const Token *bindingAfter(const Token &Auto);

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_STATEMENTS_H
