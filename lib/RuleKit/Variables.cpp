//===- Variables.cpp - Values and widths, on tokens -----------------------===//

#include "RuleKit/Variables.h"
#include "Syntax/Keywords.h"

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

TokenRange typeOf(const Token &Name, const SyntaxFile &File) {
  const std::optional<Declaration> D = parseDeclaration(Name, File);
  return D ? D->Type : TokenRange();
}

TokenRange initializerOf(const Token &Name, const TranslationUnit &Unit) {
  const auto Found = Unit.lookUp(Name);
  return Found.size() == 1 ? Found[0].Value : TokenRange();
}

static bool isTypeWord(const Token &T) {
  return (T.isIdentifier() && !isStatementKeyword(T)) ||
         T.isOneOf({"::", "*", "&"});
}

static IntegerWidth agreed(ArrayRef<IntegerWidth> Widths) {
  return !Widths.empty() && llvm::all_equal(Widths) ? Widths[0]
                                                    : IntegerWidth::Unknown;
}

static IntegerWidth widthOf(TokenRange Type, const TranslationUnit &Unit,
                            unsigned Depth) {
  // Attributes come before the type's own words.
  while (mentions(Type, ")") && !mentions(Type, "decltype"))
    Type.consume_front();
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
  for (const Declaration &Alias : Unit.lookUp(Type.back()))
    Widths.push_back(widthOf(Alias.Type, Unit, Depth + 1));
  return agreed(Widths);
}

IntegerWidth widthOfType(TokenRange Type, const TranslationUnit &Unit) {
  return widthOf(Type, Unit, 0);
}

IntegerWidth widthOfVariable(const Token &Name, const TranslationUnit &Unit) {
  SmallVector<IntegerWidth> Widths;
  for (const Declaration &D : Unit.lookUp(Name))
    Widths.push_back(widthOfType(D.Type, Unit));
  return agreed(Widths);
}

static std::optional<Integer>
constantAt(TokenRange Expression, const TranslationUnit &Unit, unsigned Depth) {
  if (Expression.empty() || Depth > Deepest)
    return std::nullopt;
  return evaluate(Expression, [&](const Token &Name) -> std::optional<Integer> {
    if (!Unit.macros(Name.Text).empty())
      return Unit.evaluate(Name);
    const auto Found = Unit.lookUp(Name);
    if (Found.size() != 1 || Found[0].What != Declaration::Kind::Variable)
      return std::nullopt;
    const TokenRange Type = Found[0].Type;
    if (!mentions(Type, "const") && !mentions(Type, "constexpr"))
      return std::nullopt;
    std::optional<Integer> Value = constantAt(Found[0].Value, Unit, Depth + 1);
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
