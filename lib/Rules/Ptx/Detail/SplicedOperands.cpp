//===- SplicedOperands.cpp - Operands that are part of the text -----------===//

#include "Rules/Ptx/Detail/SplicedOperands.h"
#include "Syntax/Expander.h"
#include "Syntax/Statements.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

namespace hipshift::rules {

constexpr size_t MostVariants = 1024;

/// \p Text with \p Value for each reference to operand \p Index, or only for
/// those that continue a word.
static std::string splice(StringRef Text, unsigned Index, StringRef Value,
                          bool OnlyInWords) {
  std::string Result;
  while (!Text.empty()) {
    StringRef Rest = Text;
    unsigned Number;
    const bool IsInWord = !Result.empty() && llvm::isAlnum(Result.back());
    if (Rest.consume_front("%") && !Rest.consumeInteger(10, Number) &&
        Number == Index && (IsInWord || !OnlyInWords)) {
      Result += Value;
      Text = Rest;
    } else {
      Result += Text.take_front(Text.starts_with("%%") ? 2 : 1);
      Text = Text.drop_front(Text.starts_with("%%") ? 2 : 1);
    }
  }
  return Result;
}

/// The strings in \p Expression, and those that its names are given anywhere.
static void findStrings(TokenRange Expression, const TranslationUnit &Unit,
                        std::set<std::string> &Strings, unsigned Depth = 0) {
  if (std::optional<std::string> Whole =
          Expander(Unit).string(Expression, {})) {
    Strings.insert(*Whole);
    return;
  }
  for (const Token &T : Expression) {
    if (T.What == Token::Kind::String)
      findStrings(T, Unit, Strings);
    else if (T.isIdentifier() && Depth < 3)
      for (const Declaration &D : Unit.declarations(T.Text))
        if (D.What == Declaration::Kind::Variable)
          findStrings(expressionFrom(D.Name->next()), Unit, Strings, Depth + 1);
  }
}

static std::set<std::string> possibleValues(const AsmOperand &Operand,
                                            bool IsString,
                                            const TranslationUnit &Unit) {
  std::set<std::string> Values;
  if (IsString)
    findStrings(Operand.Expression, Unit, Values);
  else if (const std::optional<Integer> Known =
               Unit.evaluate(Operand.Expression))
    Values.insert(std::to_string(Known->Value));
  else // The numbers in PTX's names are powers of two.
    for (unsigned Number = 1; Number <= 256; Number *= 2)
      Values.insert(std::to_string(Number));
  return Values;
}

void spliceOperands(Templates &Found, const AsmStatement &Asm,
                    const TranslationUnit &Unit) {
  for (const auto [Index, Operand] : llvm::enumerate(Asm.Operands)) {
    const bool IsString = mentions(Operand.Constraint, "\"C\"");
    const StringRef First = Found.Variants.front().Text;
    if (!IsString && (!mentions(Operand.Constraint, "\"n\"") ||
                      splice(First, Index, "", true) == First))
      continue;
    const std::set<std::string> Values =
        possibleValues(Operand, IsString, Unit);
    if (Values.empty() ||
        Values.size() * Found.Variants.size() > MostVariants) {
      Found.Unknown = Operand.Expression;
      return;
    }
    const std::string Expression = spell(toWords(Operand.Expression));
    const std::string Head = IsString
                                 ? "hipshift::ptx::spelled(" + Expression + ", "
                                 : "(" + Expression + ") == ";
    for (const TemplateVariant &Before : std::exchange(Found.Variants, {}))
      for (const std::string &Value : Values) {
        const std::string Test = Head + (IsString ? quote(Value) + ")" : Value);
        TemplateVariant After{splice(Before.Text, Index, Value, !IsString),
                              Before.Condition, /*IsGuess=*/true};
        // Two operands with one expression have one value.
        if (!StringRef(Before.Condition).contains(Head))
          After.Condition += (Before.Condition.empty() ? "" : " && ") + Test;
        else if (!StringRef(Before.Condition + " ").contains(Test + " "))
          continue;
        Found.Variants.push_back(std::move(After));
      }
  }
}

} // namespace hipshift::rules
