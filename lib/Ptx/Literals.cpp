//===- Literals.cpp - PTX's numbers, as C++ writes them -------------------===//

#include "Ptx/Literals.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::ptx {

using llvm::APFloat;

static std::optional<uint64_t> parseInteger(StringRef Number) {
  Number.consume_back("U");
  uint64_t Value;
  if (Number.getAsInteger(0, Value))
    return std::nullopt;
  return Value;
}

static std::optional<APFloat> parseFloat(StringRef Number) {
  uint64_t Bits;
  bool IsSingle = Number.consume_front_insensitive("0f");
  if (IsSingle || Number.consume_front_insensitive("0d")) {
    if (Number.size() != (IsSingle ? 8 : 16) || Number.getAsInteger(16, Bits))
      return std::nullopt;
    return APFloat(IsSingle ? APFloat::IEEEsingle() : APFloat::IEEEdouble(),
                   llvm::APInt(IsSingle ? 32 : 64, Bits));
  }
  double Value;
  if (Number.getAsDouble(Value, /*AllowInexact=*/true))
    return std::nullopt;
  return APFloat(Value);
}

static std::string hexadecimal(uint64_t Value) {
  return "0x" + llvm::utohexstr(Value, /*LowerCase=*/true);
}

/// The fewest digits that give \p Value back.
static std::string spellFloat(APFloat Value, bool IsSingle) {
  const llvm::fltSemantics &Format =
      IsSingle ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
  bool LosesInfo;
  if (&Value.getSemantics() != &Format)
    Value.convert(Format, APFloat::rmNearestTiesToEven, &LosesInfo);
  if (!Value.isFinite())
    return hexadecimal(Value.bitcastToAPInt().getZExtValue());
  SmallString<32> Text;
  for (unsigned Digits = 1; Text.empty() || APFloat(Format, Text) != Value;
       ++Digits) {
    Text.clear();
    Value.toString(Text, Digits);
  }
  if (Text.find_first_of(".E") == StringRef::npos)
    Text += ".0";
  return Text.str().lower() + (IsSingle ? "f" : "");
}

std::optional<std::string> spellLiteral(StringRef Number, bool IsNegated,
                                        const Type &As) {
  if (std::optional<uint64_t> Value = parseInteger(Number)) {
    if (As.isFloat())
      return std::nullopt;
    if (*Value > INT32_MAX)
      return hexadecimal(IsNegated ? 0 - *Value : *Value);
    return (IsNegated ? "-" : "") + (Number.starts_with_insensitive("0x")
                                         ? hexadecimal(*Value)
                                         : std::to_string(*Value));
  }
  std::optional<APFloat> Value = parseFloat(Number);
  bool TakesFloat = As.What == Type::Kind::Bits
                        ? As.Width >= 32
                        : As.Name == "f32" || As.Name == "f64";
  if (!Value || !TakesFloat)
    return std::nullopt;
  return spellFloat(IsNegated ? -*Value : *Value, As.Width == 32);
}

std::optional<std::string> spellTerm(StringRef Number) {
  std::optional<std::string> Literal =
      parseInteger(Number) ? spellLiteral(Number, false, type("u64"))
                           : std::nullopt;
  if (Literal)
    *Literal += Number.ends_with("U") ? "ULL" : "LL";
  return Literal;
}

} // namespace hipshift::ptx
