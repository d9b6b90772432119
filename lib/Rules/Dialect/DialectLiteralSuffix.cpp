//===- DialectLiteralSuffix.cpp - A macro glued to a string ---------------===//

#include "Rules/RuleContext.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  if (Ctx.file().source().language() == Language::C)
    return;
  for (const Token &T : Ctx.file().tokens())
    if (T.What == Token::Kind::String && T.next().isIdentifier() &&
        T.next().Range.Begin == T.Range.End && !T.previous().is("operator") &&
        (!T.InDirective || Ctx.file().macroOf(T)))
      Ctx.rewrite(T.next().Range,
                  "Clang takes '" + T.next().Text + "' for a literal's suffix",
                  Fix().insert(T.Range.End, " "));
}

extern const Rule DialectLiteralSuffix{
    .Id = "dialect-literal-suffix",
    .Summary = "Separates a macro from the string before it",
    .Documentation = R"(
Since C++11, a name that touches a string is a suffix. nvcc still expands it as a
macro; Clang rejects it.

```cuda
printf("%"PRIu64, n);   // before
printf("%" PRIu64, n);  // after
```
)",
    .Check = check,
};

} // namespace hipshift::rules
