//===- DialectDependentName.cpp - typename and template -------------------===//

#include "Facts/Records/Rejections.h"
#include "RuleKit/RuleContext.h"
#include "RuleKit/VendorCalls.h"

namespace hipshift::rules {

static bool isTemplate(const Token &Name, const TranslationUnit &Unit) {
  const ArrayRef<Declaration> All = Unit.declarations(Name.Text);
  return !All.empty() && llvm::all_of(All, [](const Declaration &D) {
    return D.What == Declaration::Kind::Function &&
           D.File->functionOf(*D.Name) &&
           D.File->functionOf(*D.Name)->Head.front().is("template");
  });
}

/// Clang skips the rest of the statement. The keyword does no harm before any
/// member template there.
static void addRestOfStatement(const Token &Name, const TranslationUnit &Unit,
                               std::map<const Token *, StringRef> &Keywords) {
  for (const Token *T = &Name + 1; !T->isEnd() && !T->is(";"); ++T)
    if (T->previous().isOneOf({".", "->", "::"}) && T->next().is("<") &&
        (T->is(Name.Text) || isTemplate(*T, Unit)))
      Keywords.emplace(T, "template");
}

static void qualifyInherited(const Token &Name, StringRef Qualifier,
                             RuleContext &Ctx) {
  const Fact<InheritedMember> Found = Ctx.facts().at<InheritedMember>(Name);
  const ArrayRef<InheritedMember> All = Found.seen();
  if (Name.previous().isOneOf({"->", "::"}) ||
      Qualifier != All.front().Qualifier)
    return;
  const std::string Message =
      ("Clang does not look for '" + Name.Text + "' in a dependent base").str();
  // Other classes may use the macro too.
  if (All.size() > 1 || (Name.InDirective && Qualifier != "this->"))
    Ctx.warn(Name.Range, Message + "; bring it into the class with 'using'");
  else
    Ctx.rewrite(Name.Range, Message, Fix().insert(Name.Range.Begin, Qualifier));
}

/// `a.template f(x)`: the keyword promises arguments that do not come.
static bool lacksArguments(const Token &Keyword, const RuleContext &Ctx) {
  const Token &Name = Keyword.next(), &After = Name.next();
  if (!Name.isIdentifier() || Name.is("operator") || After.is("<") ||
      llvm::any_of(Ctx.unit().declarations(Name.Text), [](const auto &D) {
        return D.What == Declaration::Kind::Macro;
      }))
    return false;
  // A macro may be given the arguments, and `A::template B` may name a class.
  if (Keyword.InDirective || Keyword.previous().is("::"))
    return Keyword.previous().isOneOf({".", "->", "::"}) && After.is("(") &&
           (!Keyword.InDirective || isTemplate(Name, Ctx.unit()));
  return Keyword.previous().isOneOf({".", "->"}) && !After.isIdentifier();
}

static void check(RuleContext &Ctx) {
  // A host compiler asks for these keywords too.
  if (Ctx.file().source().language() == Language::Cxx && !hasNvccCode(Ctx))
    return;
  for (const Token *Use : Ctx.file().uses("template"))
    if (lacksArguments(*Use, Ctx))
      Ctx.rewrite(Use->Range,
                  "only nvcc accepts 'template' with no template arguments",
                  Fix().remove({Use->Range.Begin, Use->next().Range.Begin}));

  for (const auto &[Name, Member] : Ctx.facts().seen<InheritedMember>())
    qualifyInherited(Name.front(), Member.Qualifier, Ctx);

  std::map<const Token *, StringRef> Keywords;
  const auto Seen = Ctx.facts().seen<MissingKeyword>();
  for (const auto &[Name, Missing] : Seen) {
    Keywords.emplace(Name.begin(), Missing.Keyword);
    addRestOfStatement(Name.front(), Ctx.unit(), Keywords);
  }
  for (auto [Name, Keyword] : Keywords)
    if (!Name->previous().is(Keyword))
      Ctx.rewrite(Name->Range, "this dependent name needs '" + Keyword + "'",
                  Fix().insert(Name->Range.Begin, Keyword + " "));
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

A `template` that no template arguments follow is removed.

A call of a dependent base's member gets `this->`, or the class's own name where there is
no `this`.

The class must be declared in the tree for the missing keyword to be seen.
)",
    .Check = check,
};

} // namespace hipshift::rules
