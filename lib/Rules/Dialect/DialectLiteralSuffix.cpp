//===- DialectLiteralSuffix.cpp - A macro glued to a string ---------------===//

#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

/// The name that touches the string \p T and that nvcc expands, if any. The
/// lexer makes one that starts with an underscore part of the string.
static StringRef gluedName(const Token &T) {
  StringRef Suffix = T.Text.rsplit('"').second;
  if (!Suffix.empty())
    return Suffix.starts_with("__") ? Suffix : "";
  return T.next().isIdentifier() && T.next().Range.Begin == T.Range.End
             ? T.next().Text
             : "";
}

static void check(RuleContext &Ctx) {
  if (Ctx.file().source().language() == Language::C)
    return;
  for (const Token &T : Ctx.file().tokens()) {
    if (T.What != Token::Kind::String)
      continue;
    StringRef Name = gluedName(T);
    if (Name.empty() || T.previous().is("operator") ||
        (T.InDirective && !Ctx.file().macroOf(T)))
      continue;
    unsigned Begin = T.Range.End - T.Text.rsplit('"').second.size();
    Ctx.rewrite({Begin, Begin + static_cast<unsigned>(Name.size())},
                "Clang takes '" + Name + "' for a literal's suffix",
                Fix().insert(Begin, " "));
  }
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
    // In `extern "C"__global__`, the other rules did not see the keyword.
    .UncoversMore = true,
};

} // namespace hipshift::rules
