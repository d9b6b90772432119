//===- DialectDependentName.cpp - typename and template -------------------===//

#include "Facts/Rejections.h"
#include "Rules/RuleContext.h"

namespace hipshift::rules {

/// Whether the file has a name that could need one of the keywords.
static bool hasCandidate(const SyntaxFile &File) {
  return !File.uses("template").empty() &&
         llvm::any_of(File.tokens(), [&](const Token &T) {
           if (!T.isOneOf({".", "->", "::"}) || !T.next().isIdentifier())
             return false;
           if (const Token *Close = findClosingAngle(T.next(2));
               Close && Close->next().is("("))
             return !T.previous().is("std");
           if (!T.is("::") || T.previous().is("std") || T.next(2).is("::"))
             return false;
           const Token &First = startOfPostfix(T.next());
           bool IsParameter =
               llvm::any_of(File.uses(First.Text), [](const Token *Use) {
                 return Use->previous().isOneOf({"class", "typename"}) &&
                        Use->next().isOneOf({",", ">", "="});
               });
           return !First.previous().is("typename") &&
                  (IsParameter || T.previous().Text.starts_with(">") ||
                   T.next(2).isIdentifier() || T.next(2).is(">"));
         });
}

static void check(RuleContext &Ctx) {
  // `a.template f(x)`: the keyword promises arguments that do not come.
  for (const Token *Use : Ctx.file().uses("template"))
    if (Use->previous().isOneOf({".", "->", "::"}) &&
        Use->next().isIdentifier() && Use->next(2).is("("))
      Ctx.rewrite(Use->Range,
                  "only nvcc accepts 'template' with no template arguments",
                  Fix().insert(Use->next().Range.End, "<>"));

  if (hasCandidate(Ctx.file()))
    for (auto [Before, Keyword] : findMissingKeywords(Ctx.facts()))
      Ctx.rewrite(Before->Range, "this dependent name needs '" + Keyword + "'",
                  Fix().insert(Before->Range.Begin, Keyword + " "));
}

extern const Rule DialectDependentName{
    .Id = "dialect-dependent-name",
    .Summary = "Adds the typename or template that a dependent name lacks",
    .Documentation = R"(
nvcc looks into a class template to find that a member is a template, and
accepts some missing `typename`s, many more so on Windows. Clang wants the
keywords.

```cuda
tile.load<4>(p);           // before, with Tile<T> tile
tile.template load<4>(p);  // after
```

The class must be declared in the tree for the missing keyword to be seen.
)",
    .Check = check,
    .UncoversMore = true,
};

} // namespace hipshift::rules
