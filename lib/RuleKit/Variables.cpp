//===- Variables.cpp - Declarations and widths, on tokens -----------------===//

#include "RuleKit/Variables.h"
#include "Syntax/ControlFlow.h"
#include "Syntax/Keywords.h"
#include "Syntax/Ownership.h"

namespace hipshift {

/// How many names deep a definition is followed. This also ends cycles.
constexpr unsigned Deepest = 3;

TokenRange routineOf(const Token &T, const SyntaxFile &File) {
  if (const Macro *M = File.macroOf(T))
    return M->Body;
  const Function *F = File.functionOf(T);
  return F ? F->tokens() : TokenRange();
}

TokenRange operandBefore(const Token &Operator) {
  return {&startOfPostfix(Operator.previous()), &Operator};
}

TokenRange operandAfter(const Token &Operator) {
  const Token *End = &Operator.next();
  while (End->isOneOf({"~", "-", "::"}))
    ++End;
  if (End->isEnd())
    return {};
  End = &End->afterGroup();
  while (End->isOneOf({"(", "[", ".", "->", "::"}))
    End = End->isOpening() ? &End->afterGroup() : &End->next(2);
  return {&Operator.next(), End};
}

SmallVector<const Token *, 1> declarationsOf(const Token &Name,
                                             const TranslationUnit &Unit) {
  const SyntaxFile &File = Unit.file();
  if (holds(File.tokens(), Name) && !Name.previous().isOneOf({".", "->"})) {
    if (const Macro *M = File.macroOf(Name); M && M->hasParameter(Name.Text))
      return {};
    TokenRange Routine = routineOf(Name, File);
    ArrayRef<const Token *> Uses = File.uses(Name.Text);
    for (const auto *Use = llvm::upper_bound(Uses, &Name);
         Use != Uses.begin() && holds(Routine, *Use[-1]); --Use)
      if (isDeclaration(*Use[-1], File))
        return {Use[-1]};
  }
  SmallVector<const Token *, 1> Found;
  for (const SyntaxFile *In : Unit.files())
    for (const Token *Use : In->uses(Name.Text))
      if (!Use->InDirective && !In->functionOf(*Use) &&
          In->platformOf(*Use) != Platform::NvidiaOnly &&
          isDeclaration(*Use, *In))
        Found.push_back(Use);
  return Found;
}

static bool isTypeWord(const Token &T) {
  return (T.isIdentifier() && !isStatementKeyword(T) &&
          !T.previous().isOneOf({"#", "define"})) ||
         T.isOneOf({"::", "*", "&"});
}

TokenRange typeOf(const Token &Declaration) {
  const Token *First = &Declaration;
  if (Declaration.previous().is(",")) { // `int a = 0, Name;`
    while (!First->previous().isEnd() &&
           !First->previous().isOneOf({";", "{", "}", "("}))
      First = First->previous().ToPartner < 0 ? First->previous().partner()
                                              : First - 1;
    const Token *End = First;
    while (isTypeWord(End->next()))
      ++End;
    return {First, End};
  }
  while (isTypeWord(First->previous()))
    --First;
  return {First, &Declaration};
}

static TokenRange valueGivenTo(const Token &Declaration) {
  return Declaration.next().is("=") ? expressionFrom(Declaration.next(2))
                                    : TokenRange();
}

TokenRange initializerOf(const Token &Name, const TranslationUnit &Unit) {
  auto Found = declarationsOf(Name, Unit);
  return Found.size() == 1 ? valueGivenTo(*Found[0]) : TokenRange();
}

static IntegerWidth agreed(ArrayRef<IntegerWidth> Widths) {
  return !Widths.empty() && llvm::all_equal(Widths) ? Widths[0]
                                                    : IntegerWidth::Unknown;
}

static IntegerWidth widthOf(TokenRange Type, const TranslationUnit &Unit,
                            unsigned Depth) {
  if (Depth > Deepest || !llvm::all_of(Type, isTypeWord))
    return IntegerWidth::Unknown;
  auto Has = [&](std::initializer_list<StringRef> Words) {
    return llvm::any_of(Type, [&](const Token &T) { return T.isOneOf(Words); });
  };
  if (Has({"long", "uint64_t", "int64_t", "size_t", "ulong"}))
    return IntegerWidth::Is64;
  if (Has({"unsigned", "int", "short", "uint", "uint32_t", "int32_t",
           "uint16_t"}))
    return IntegerWidth::UpTo32;

  while (!Type.empty() &&
         (!Type.back().isIdentifier() || isSpecifier(Type.back())))
    Type.consume_back();
  if (Type.empty() || isBuiltinType(Type.back()))
    return IntegerWidth::Unknown;
  SmallVector<IntegerWidth> Widths;
  for (auto [In, M] : Unit.macros(Type.back().Text))
    Widths.push_back(widthOf(M->Body, Unit, Depth + 1));
  for (const Token *Alias : declarationsOf(Type.back(), Unit))
    Widths.push_back(widthOf(
        Alias->previous().is("using") ? valueGivenTo(*Alias) : typeOf(*Alias),
        Unit, Depth + 1));
  return agreed(Widths);
}

IntegerWidth widthOfType(TokenRange Type, const TranslationUnit &Unit) {
  return widthOf(Type, Unit, 0);
}

IntegerWidth widthOfVariable(const Token &Name, const TranslationUnit &Unit) {
  SmallVector<IntegerWidth> Widths;
  for (const Token *Declaration : declarationsOf(Name, Unit))
    Widths.push_back(widthOfType(typeOf(*Declaration), Unit));
  return agreed(Widths);
}

static std::optional<Integer>
constantAt(TokenRange Expression, const TranslationUnit &Unit, unsigned Depth) {
  if (Expression.empty() || Depth > Deepest)
    return std::nullopt;
  return evaluate(Expression, [&](const Token &Name) -> std::optional<Integer> {
    if (!Unit.macros(Name.Text).empty())
      return Unit.evaluate(Name);
    auto Found = declarationsOf(Name, Unit);
    TokenRange Type = Found.size() == 1 ? typeOf(*Found[0]) : TokenRange();
    // A parameter's value is only a default.
    if ((!mentions(Type, "const") && !mentions(Type, "constexpr")) ||
        Type.front().previous().isOneOf({"(", ",", "<"}))
      return std::nullopt;
    std::optional<Integer> Value =
        constantAt(valueGivenTo(*Found[0]), Unit, Depth + 1);
    if (IntegerWidth Width = widthOfType(Type, Unit);
        Value && Width != IntegerWidth::Unknown)
      Value->IsLong = Width == IntegerWidth::Is64;
    return Value;
  });
}

std::optional<Integer> constantOf(TokenRange Expression,
                                  const TranslationUnit &Unit) {
  return constantAt(Expression, Unit, 0);
}

static bool derives(TokenRange Tokens, const TranslationUnit &Unit,
                    llvm::function_ref<bool(const Token &)> Test,
                    unsigned Depth) {
  return llvm::any_of(Tokens, [&](const Token &T) {
    if (Test(T))
      return true;
    if (Depth == Deepest || !T.isIdentifier() ||
        T.previous().isOneOf({".", "->"}))
      return false;
    return derives(initializerOf(T, Unit), Unit, Test, Depth + 1) ||
           llvm::any_of(Unit.macros(T.Text), [&](const auto &M) {
             return derives(M.Definition->Body, Unit, Test, Depth + 1);
           });
  });
}

bool derivesFrom(TokenRange Tokens, const TranslationUnit &Unit,
                 llvm::function_ref<bool(const Token &)> Test) {
  return derives(Tokens, Unit, Test, 0);
}

} // namespace hipshift
