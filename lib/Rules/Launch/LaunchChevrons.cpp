//===- LaunchChevrons.cpp - Chevrons with blanks in them ------------------===//

#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

static void join(TokenRange Chevrons, RuleContext &Ctx) {
  if (Chevrons.size() == 1)
    return;
  Span Range = spanOf(Chevrons);
  std::string Joined(3, Chevrons.front().Text.front());
  // A comment or line splice between the chevrons moves after them.
  for (const Token &T : Chevrons.drop_back())
    if (StringRef Gap =
            Ctx.file().source().text({T.Range.End, T.next().Range.Begin});
        !Gap.trim(" \t").empty())
      Joined += Gap;
  Ctx.rewrite(Range, "only nvcc accepts blanks inside a launch's chevrons",
              Fix().replace(Range, Joined));
}

static void check(RuleContext &Ctx) {
  for (const Launch &L : Ctx.file().launches()) {
    join(L.Open, Ctx);
    join(L.Close, Ctx);
  }
}

extern const Rule LaunchChevrons{
    .Id = "launch-chevrons",
    .Summary = "Joins launch chevrons that have blanks in them",
    .Documentation = R"(
Some formatters split a launch's chevrons. nvcc accepts that; Clang does not.
Launches are otherwise left as they are, since HIP has the same syntax.

```cuda
scale<< <blocks, n >> 1 >> >(v);  // before
scale<<<blocks, n >> 1 >>>(v);    // after
```
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
