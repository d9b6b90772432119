//===- DialectPragmaMacro.cpp - A macro that expands to #pragma -----------===//

#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  for (const Macro &M : Ctx.file().directives().Macros) {
    if (M.IsFunctionLike || M.Body.size() < 3 || !M.Body[0].is("#") ||
        !M.Body[1].is("pragma"))
      continue;
    std::string Quoted;
    for (const Token &T : M.Body.drop_front(2)) {
      if (!Quoted.empty() && T.previous().Range.End != T.Range.Begin)
        Quoted += ' ';
      for (char C : T.Text)
        Quoted += C == '"' || C == '\\' ? std::string{'\\', C} : std::string{C};
    }
    Ctx.rewrite(spanOf(M.Body), "only nvcc lets a macro expand to '#pragma'",
                Fix().replace(spanOf(M.Body), "_Pragma(\"" + Quoted + "\")"));
  }
}

extern const Rule DialectPragmaMacro{
    .Id = "dialect-pragma-macro",
    .Summary = "Respells a macro that expands to a pragma",
    .Documentation = R"doc(
nvcc reads its preprocessor's output as a new file, so a macro can expand to a
directive. Clang needs the standard operator.

```cuda
#define UNROLL #pragma unroll 4     // before
#define UNROLL _Pragma("unroll 4")  // after
```
)doc",
    .Check = check,
};

} // namespace hipshift::rules
