//===- IncludeSpelling.cpp - Includes that only Windows finds -------------===//

#include "Syntax/IncludeSpelling.h"
#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  const SourceTree &Tree = Ctx.unit().tree();
  for (const Include &I : Ctx.file().directives().Includes) {
    std::optional<std::string> Path = spellingOnLinux(I, Ctx.file(), Tree);
    if (!Tree.resolve(Ctx.file(), I) && !Ctx.mappings().findHeader(I.path())) {
      const std::string Plain = withSlashes(I.path()),
                        Lower = StringRef(Plain).lower();
      if (Ctx.mappings().findHeader(Lower))
        Path = Lower;
      else if (Plain != I.path())
        Path = Plain;
    }
    if (const Span Name = I.header().Range; Path)
      Ctx.rewrite(Name, "only Windows finds '" + I.path() + "'",
                  Fix().replace({Name.Begin + 1, Name.End - 1}, *Path));
  }
}

extern const Rule IncludeSpelling{
    .Id = "include-spelling",
    .Summary = "Spells includes so that Linux finds them",
    .Documentation = R"(
Windows takes backslashes in an `#include`, and any letter case. hipshift follows such
an include, and gives it the spelling that works everywhere.

```cuda
#include "common\Staging.h"  // before
#include "Common/Staging.h"  // after
```
)",
    .Check = check,
    .UncoversMore = true,
};

} // namespace hipshift::rules
