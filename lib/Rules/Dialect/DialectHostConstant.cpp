//===- DialectHostConstant.cpp - Const templates in device code -----------===//

#include "Facts/Records/Constants.h"
#include "RuleKit/RuleContext.h"
#include "Syntax/Statements.h"

namespace hipshift::rules {

/// The tokens of the declaration of \p Name that precede it, after any
/// `template <...>`.
static TokenRange specifiersOf(const Token &Name, const SyntaxFile &File) {
  const Macro *Around = File.macroOf(Name);
  const Token *First = &Name;
  while (!First->previous().isEnd() &&
         !First->previous().isOneOf({";", "{", "}", ":"}) &&
         !(Around && First == Around->Body.begin()))
    --First;
  while (First->is("template") && First->next().is("<"))
    First = std::min(endOfTemplateHead(First->next()) + 1, &Name);
  return {First, &Name};
}

static std::optional<Fix> makeConstexpr(const Token &Name,
                                        const SyntaxFile &File) {
  const TokenRange Specifiers = specifiersOf(Name, File);
  const Token *Const = Specifiers.begin();
  while (Const < &Name && !Const->isOneOf({"const", "<"}))
    Const = &Const->afterGroup();
  if (Const >= &Name || !Const->is("const"))
    return std::nullopt;
  // The `const` of a pointer's target has to stay.
  return mentions(Specifiers, "*")
             ? Fix().insert(Specifiers.front().Range.Begin, "constexpr ")
             : Fix().replace(*Const, "constexpr");
}

/// Whether \p Word of a member's definition means the same at \p Member.
static bool isKnownAt(const Token &Word, const Token &Member,
                      const TranslationUnit &Unit) {
  if (const std::optional<Declaration> D =
          nearestDeclaration(Word, Unit.file());
      D && D->IsLocal) {
    const TokenRange Own = templateAround(Word), Class = templateAround(Member);
    const ptrdiff_t Position = D->Name - Own.begin();
    return Position >= 0 && Position < std::ssize(Class) &&
           Class[Position].is(Word.Text);
  }
  return llvm::all_of(Unit.declarations(Word.Text), [&](const Declaration &D) {
    return D.IsLocal || (D.File == &Unit.file() && D.Name < &Member);
  });
}

/// Moves the value of `Class<T>::Name` into its class, where alone it is early
/// enough.
static std::optional<Fix> moveIntoClass(const Token &Name,
                                        const TranslationUnit &Unit) {
  const SyntaxFile &File = Unit.file();
  const Token *Member = nullptr;
  for (const SyntaxFile *In : Unit.filesAndInputs())
    for (const Token *Use : In->uses(Name.Text))
      if (Use != &Name && Use->previous().is("::") && Use->next().is("="))
        return std::nullopt; // It may be specialised.
  const Token *Less = findOpeningAngle(Name.previous(2));
  for (const Declaration &D : Unit.declarations(Name.Text))
    if (Less && D.File == &File && D.In && Less->previous().is(D.In->Name))
      Member = D.Name;
  if (!Member || !Member->next().is(";") || !Name.next().is("="))
    return std::nullopt;
  const TokenRange Value = expressionFrom(Name.next(2));
  std::optional<Fix> Remedy = makeConstexpr(*Member, File);
  if (!Remedy || !llvm::all_of(Value, [&](const Token &Word) {
        return !Word.isIdentifier() || isKnownAt(Word, *Member, Unit);
      }))
    return std::nullopt;
  return Remedy->insert(Member->Range.End, " = " + File.text(Value))
      .remove({Name.Range.End, spanOf(Value).End});
}

static void checkVariable(const Token &Name, RuleContext &Ctx) {
  if (Name.next().is(";") ||
      mentions(specifiersOf(Name, Ctx.file()), "constexpr"))
    return;
  const std::string Message = ("Clang lets device code read '" + Name.Text +
                               "' only if it is constexpr")
                                  .str();
  std::optional<Fix> Remedy =
      Name.previous().is("::") && !templateAround(Name).empty()
          ? moveIntoClass(Name, Ctx.unit())
          : makeConstexpr(Name, Ctx.file());
  if (Remedy && !Ctx.facts().at<HostConstant>(Name).ever(
                    [](HostConstant Use) { return !Use.CanBeConstexpr; }))
    Ctx.rewrite(Name.Range, Message, std::move(*Remedy));
  else
    Ctx.warn(Name.Range, Message + "; declare it so, with its value, for the "
                                   "types that device code uses");
}

static void check(RuleContext &Ctx) {
  for (const auto &[Name, Use] : Ctx.facts().seen<HostConstant>())
    if (Use.CanBeConstexpr)
      checkVariable(Name.front(), Ctx);
}

extern const Rule DialectHostConstant{
    .Id = "dialect-host-constant",
    .Summary = "Makes the const templates that device code reads constexpr",
    .Documentation = R"(
nvcc folds a `const` host variable into device code. Clang does so for an instance of
a variable template, or a static member of a class template, only if it is
`constexpr`. The `const` variables that its value needs become `constexpr` too.

```cuda
template <class T> const T weights[2] = {T(-4), T(1)};      // before
template <class T> constexpr T weights[2] = {T(-4), T(1)};  // after
```

A member's value moves into its class. If it cannot, or if another instance has no
constant value, the rule warns.
)",
    .Check = check,
};

} // namespace hipshift::rules
