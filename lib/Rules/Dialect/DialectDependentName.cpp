//===- DialectDependentName.cpp - typename and template -------------------===//

#include "Facts/Rejections.h"
#include "RuleKit/RuleContext.h"
#include "Syntax/Templates.h"

namespace hipshift::rules {

/// Whether \p Use, going by the words before it, may introduce a type or a
/// template parameter.
static bool mayDeclareType(const Token *Use) {
  if (Use->next().is("::"))
    return false;
  if (Use->previous().isOneOf(
          {"class", "struct", "union", "enum", "typename", "using", "..."}))
    return true;
  if (!Use->next().isOneOf({";", ",", "[", ")", "("}))
    return false;
  const Token *T =
      Use->next().is(")") && Use->enclosing() ? Use->enclosing() : Use;
  for (--T; !T->isEnd() && !T->isOneOf({"typedef", ";", "{", "(", "="}); --T)
    if (T->is("}") && T != &Use->previous())
      break;
    else if (T->ToPartner < 0)
      T = T->partner();
  return T->is("typedef");
}

/// Whether \p Last ends `std::numeric_limits<T>`, whose members are all values.
static bool isNumericLimits(const Token &Last) {
  const Token *Less = findOpeningAngle(Last);
  return Less && Less->previous().is("numeric_limits") &&
         Less->previous(3).is("std");
}

namespace {

/// Tells the names that could need one of the keywords.
class Candidates {
public:
  explicit Candidates(const TranslationUnit &Unit) : Unit(Unit) {}

  /// \p Access is the `.`, `->` or `::` before a name.
  bool follows(const Token &Access) {
    const Token &Name = Access.next();
    if (!Access.isOneOf({".", "->", "::"}) || !Name.isIdentifier() ||
        Name.isOneOf({"template", "operator"}))
      return false;
    const Function *Around = Unit.file().functionOf(Name);
    if ((Around && Around->Name == &Name) ||
        (Access.is("::") && !mayBeDependent(Access.previous())))
      return false;
    if (const Token *Close = findClosingAngle(Name.next());
        Close && (Close->next().is("(") || Access.is("::")))
      return true;
    return Access.is("::") && !Name.next().is("::") &&
           !isNumericLimits(Access.previous()) &&
           !startOfPostfix(Name).previous().is("typename") &&
           (Name.next().isIdentifier() || mayBeType(Name.Text) ||
            !isDeclared(Name.Text));
  }

private:
  /// A namespace is not, and nor is a class that the tree does not declare.
  bool mayBeDependent(const Token &Qualifier) {
    if (!Qualifier.isIdentifier())
      return Qualifier.is(")") || Qualifier.Text.starts_with(">");
    return Qualifier.InDirective || mayBeType(Qualifier.Text) ||
           !Unit.macros(Qualifier.Text).empty() ||
           (Qualifier.previous().is("::") &&
            mayBeDependent(Qualifier.previous(2)));
  }

  bool mayBeType(StringRef Name) {
    auto [Entry, IsNew] = Types.try_emplace(Name);
    if (IsNew)
      Entry->second = llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
        return llvm::any_of(File->uses(Name), mayDeclareType);
      });
    return Entry->second;
  }

  bool isDeclared(StringRef Name) const {
    return llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
      return llvm::any_of(File->uses(Name), [&](const Token *Use) {
        return isDeclaration(*Use, *File);
      });
    });
  }

  const TranslationUnit &Unit;
  llvm::DenseMap<StringRef, bool> Types;
};

} // namespace

static bool hasCandidate(const TranslationUnit &Unit) {
  std::vector<TokenRange> Generic = templatesIn(Unit.file(), Unit);
  if (!Unit.file().uses("template").empty())
    for (const Macro &M : Unit.file().directives().Macros)
      Generic.push_back(M.Body);
  Candidates Names(Unit);
  return llvm::any_of(Generic, [&](TokenRange Tokens) {
    return llvm::any_of(Tokens,
                        [&](const Token &T) { return Names.follows(T); });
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

  if (hasCandidate(Ctx.unit()))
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
