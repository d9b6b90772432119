//===- IncludeSpelling.cpp - Includes that only Windows finds -------------===//

#include "Syntax/IncludeSpelling.h"
#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

/// For a header that is not the project's, if \p Written will not do.
static std::optional<std::string> outsideSpelling(StringRef Written,
                                                  const Mappings &Names) {
  const std::string Plain = withSlashes(Written);
  // `C:/CUDA/include/cuda.h`
  const StringRef Name = Plain.find(":/") == 1
                             ? StringRef(Plain).rsplit("/include/").second
                             : Plain;
  const auto *Known =
      llvm::find_if(Names.headers(), [&](const HeaderMapping &M) {
        return M.Cuda.equals_insensitive(Name);
      });
  const std::string Best =
      Known != Names.headers().end() ? Known->Cuda.str() : Plain;
  return Best == Written ? std::nullopt : std::optional(Best);
}

static void check(RuleContext &Ctx) {
  const SourceTree &Tree = Ctx.unit().tree();
  for (const Include &I : Ctx.file().directives().Includes) {
    std::optional<std::string> Path = spellingOnLinux(I, Ctx.file(), Tree);
    if (!Tree.resolve(Ctx.file(), I))
      Path = outsideSpelling(I.path(), Ctx.mappings());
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
#include <mylib\staging.h>  // before
#include <MyLib/Staging.h>  // after
```
)",
    .Check = check,
    .UncoversMore = true,
};

} // namespace hipshift::rules
