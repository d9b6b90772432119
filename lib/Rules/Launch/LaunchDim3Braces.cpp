//===- LaunchDim3Braces.cpp - A dim3 that is built with braces ------------===//

#include "Facts/Records/Lists.h"
#include "RuleKit/RuleContext.h"
#include "Syntax/Expander.h"
#include "Syntax/Keywords.h"

namespace hipshift::rules {

static bool isDim3(const Token &T, const RuleContext &Ctx) {
  return T.is("dim3") || (T.isIdentifier() &&
                          llvm::any_of(Ctx.unit().macros(T.Text), [](auto M) {
                            return M.Definition->Body.size() == 1 &&
                                   M.Definition->Body[0].is("dim3");
                          }));
}

static bool isLiteral(TokenRange Item) {
  std::optional<Integer> Value = evaluate(Item);
  return Value && llvm::isUInt<32>(Value->Value);
}

/// Whether \p Item is sure to convert to unsigned without narrowing.
static bool fitsUnsigned(TokenRange Item, RuleContext &Ctx) {
  if (std::optional<Integer> Value = Ctx.unit().evaluate(Item))
    return llvm::isUInt<32>(Value->Value);
  return Ctx.facts().type(Item).always([](const TypeFact &Type) {
    return Type.What == TypeFact::Kind::Record ||
           Type.What == TypeFact::Kind::Bool ||
           (Type.What == TypeFact::Kind::Unsigned && Type.Bits <= 32);
  }) || Ctx.facts().value(Item).always(llvm::isUInt<32>);
}

/// Turns the braces into parentheses, with \p Prefix before them.
static Fix parenthesise(const Token &Brace, StringRef Prefix) {
  const Token &Close = *Brace.partner();
  Fix Result;
  // `Launcher l(dim3(n));` would declare a function.
  const Token *Outer = Brace.enclosing();
  bool CouldDeclare = contentsOf(Brace).size() == 1 && Outer &&
                      Outer->is("(") && Outer->previous().isIdentifier() &&
                      Outer->previous(2).isIdentifier() &&
                      !isStatementKeyword(Outer->previous(2));
  Result.replace(Brace, Prefix + "(")
      .replace(Close, CouldDeclare ? ", 1)" : ")");
  if (Close.previous().is(","))
    Result.remove(Close.previous().Range);
  return Result;
}

/// Whether `dim3 name(...)` would not declare a variable here: in a class, or
/// with an argument such as `int(n)`, which could be a parameter.
static bool needsEquals(const Token &Brace, const SyntaxFile &File) {
  const Function *Around = File.functionOf(Brace);
  const Token *First = &Brace.next();
  while (First->isIdentifier() && First->next().is("::"))
    First += 2;
  return !Around || !Around->Body || &Brace < Around->Body ||
         (First->isIdentifier() && First->next().is("(")) ||
         (Brace.enclosing() &&
          Brace.enclosing()->previous(2).isOneOf({"struct", "class"}));
}

static bool isDim3(const Declaration &D, const RuleContext &Ctx) {
  return D.Pointers.empty() && !mentions(D.Type, "<") &&
         llvm::any_of(D.Type, [&](const Token &T) { return isDim3(T, Ctx); });
}

static bool isDeclaredDim3(const Token &Name, const RuleContext &Ctx) {
  const std::optional<Declaration> D = parseDeclaration(Name, Ctx.file());
  return D && D->What >= Declaration::Kind::Variable && isDim3(*D, Ctx);
}

/// Whether every declaration of \p Name in sight makes it a dim3. That also
/// holds in templates, macros and branches that a parse does not see.
static bool isAlwaysDim3(const Token &Name, RuleContext &Ctx) {
  const ArrayRef<Declaration> All = Ctx.unit().declarations(Name.Text);
  return (!All.empty() || (Name.previous().isOneOf({".", "->"}) &&
                           Name.isOneOf({"gridDim", "blockDim"}))) &&
         llvm::all_of(All,
                      [&](const Declaration &D) { return isDim3(D, Ctx); });
}

/// What goes before the parentheses, if \p Brace builds a dim3.
static std::optional<StringRef> prefixFor(const Token &Brace,
                                          RuleContext &Ctx) {
  const Token &Before = Brace.previous();
  if (isDim3(Before, Ctx))
    return "";
  const bool BuildsDim3 = Ctx.facts().at<BracedList>(Brace).always(
      [](const BracedList &List) { return List.Type == "dim3"; });
  if (Before.isIdentifier() && !isStatementKeyword(Before)) {
    if (isDeclaredDim3(Before, Ctx))
      return needsEquals(Brace, Ctx.file()) ? " = dim3" : "";
    // A member's initialiser.
    if (Before.previous().isOneOf({":", ","}) && isAlwaysDim3(Before, Ctx))
      return "";
    // An alias of dim3, or a variable that is declared with one.
    if (!BuildsDim3)
      return std::nullopt;
    return isDeclaration(Before, Ctx.file()) && needsEquals(Brace, Ctx.file())
               ? " = dim3"
               : "";
  }
  if (Before.is("=") && Brace.previous(2).isIdentifier() &&
      (isDeclaredDim3(Brace.previous(2), Ctx) ||
       isAlwaysDim3(Brace.previous(2), Ctx)))
    return "dim3";
  if (const Function *Around = Ctx.file().functionOf(Brace);
      Around && Before.is("return") && Brace.enclosing() == Around->Body &&
      isDim3(startOfPostfix(*Around->Name).previous(), Ctx))
    return "dim3";
  return Before.isOneOf({"=", "(", ",", "{", "return"}) && BuildsDim3
             ? std::optional<StringRef>("dim3")
             : std::nullopt;
}

static void checkNarrowing(const Token &Brace, RuleContext &Ctx) {
  TokenRange Inside = contentsOf(Brace);
  constexpr size_t LongestShape = 200;
  if (Inside.empty() || Inside.size() > LongestShape || mentions(Inside, ";") ||
      Brace.next().isOneOf({".", "{"}))
    return;
  List Shape = splitList(Inside);
  if ((Shape.IsCertain && Shape.Items.size() > 3) ||
      llvm::all_of(Shape.Items, isLiteral))
    return;
  std::optional<StringRef> Prefix = prefixFor(Brace, Ctx);
  if (!Prefix || llvm::all_of(Shape.Items, [&](TokenRange Item) {
        return fitsUnsigned(Item, Ctx);
      }))
    return;
  if (Prefix->starts_with(" ") &&
      Brace.previous().Range.End != Brace.Range.Begin)
    Prefix = Prefix->drop_front();
  Ctx.rewrite(Brace.Range,
              "these braces may narrow to 'unsigned', which only nvcc accepts",
              parenthesise(Brace, *Prefix));
}

/// Whether \p Brace starts an item of a `<<<...>>>`, or a macro puts it there.
static bool isLaunchShape(const Token &Brace, const TranslationUnit &Unit) {
  if (!Brace.previous().isOneOf({"(", ",", "<<<", "<"}))
    return false;
  for (const Launch &L : Unit.file().launches())
    for (TokenRange Item : ArrayRef(L.Configuration.Items).take_front(2))
      if (Item.begin() == &Brace)
        return Brace.partner() == &Item.back();
  const Token *Open = Brace.enclosing();
  if (!Open || !Open->is("(") || !Open->partner() ||
      Unit.macros(Open->previous().Text).empty())
    return false;
  const Words All = Expander(Unit).expand(
      toWords(tokensFrom(Open->previous(), *Open->partner())));
  int Depth = 0;
  bool InLaunch = false;
  for (const Word &W : All) {
    if (W.Pieces.front() == &Brace && InLaunch && Depth == 0)
      return true;
    InLaunch = W.Text == "<<<" || (InLaunch && W.Text != ">>>");
    if (InLaunch)
      Depth +=
          StringRef("({").contains(W.Text) - StringRef("})").contains(W.Text);
  }
  return false;
}

static void check(RuleContext &Ctx) {
  // In C, dim3 is a plain struct.
  const bool IsC = Ctx.file().source().language() == Language::C;
  for (const Token &T : Ctx.file().tokens()) {
    if (!T.isOpening() || !T.is("{") || !Ctx.isOpen(T))
      continue;
    if (isLaunchShape(T, Ctx.unit()))
      Ctx.rewrite(spanOf(tokensFrom(T, *T.partner())),
                  "only nvcc accepts bare braces in a launch",
                  parenthesise(T, "dim3"));
    else if (!IsC)
      checkNarrowing(T, Ctx);
  }
}

extern const Rule LaunchDim3Braces{
    .Id = "launch-dim3-braces",
    .Summary = "Builds a dim3 with parentheses where Clang rejects braces",
    .Documentation = R"(
nvcc accepts bare braces as a launch's shape, and only warns when braces narrow
an `int` or a `size_t` to a `dim3`'s `unsigned`. Clang rejects both. Parentheses
convert in the same way.

```cuda
k<<<{n, 1, b}, {32, 4}>>>(x);          // before
k<<<dim3(n, 1, b), dim3(32, 4)>>>(x);  // after

dim3 grid{rows, 2};  // before, with int rows
dim3 grid(rows, 2);  // after
```

A shape may reach the launch as a macro's argument. Other braces that are known not
to narrow stay.
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
