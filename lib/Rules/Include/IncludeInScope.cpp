//===- IncludeInScope.cpp - Headers that are included within braces -------===//

#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

static std::set<std::string> needsOf(const SyntaxFile &Header,
                                     const RuleContext &Ctx) {
  std::set<std::string> Needs = Ctx.includesAddedTo(Header);
  for (const Include &I : Header.directives().Includes)
    if (size_t At = I.path().rfind("hipshift/");
        At != StringRef::npos && !Header.branchOf(I.header()))
      Needs.emplace(I.path().substr(At));
  return Needs;
}

static bool includesBefore(const Include &Line, StringRef Header,
                           const SyntaxFile &File) {
  return llvm::any_of(File.directives().Includes, [&](const Include &I) {
    return I.Name < Line.Name && I.path().ends_with(Header);
  });
}

static void check(RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  for (const Include &Line : File.directives().Includes) {
    Fix Remedy;
    for (const SyntaxFile *Header :
         headersInScope(Line, File, Ctx.unit().tree()))
      for (const std::string &Need : needsOf(*Header, Ctx))
        if (!includesBefore(Line, Need, File))
          Remedy.include(Need);
    if (!Remedy.Includes.empty())
      Ctx.rewrite(Line.header().Range,
                  "this header needs '" + Remedy.Includes.front() +
                      "', which must first be included outside all braces",
                  Remedy);
  }
}

extern const Rule IncludeInScope{
    .Id = "include-in-scope",
    .Summary = "Includes at the top what a header within braces needs",
    .Documentation = R"(
A header may be included in a namespace, a class, a function or `extern "C"`. The
headers that its translation includes must not be read there. So the including
file gets them too, and their guards then keep them out of the braces.

```cuda
#include "hipshift/warp.h"  // added, since reduce.h now includes it
namespace wide {
#include "reduce.h"
}
```
)",
    .Check = check,
};

} // namespace hipshift::rules
