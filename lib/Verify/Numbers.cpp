//===- Numbers.cpp - Numbers in text and in binary files ------------------===//

#include "Verify/Numbers.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Format.h"
#include <cmath>

namespace hipshift {
namespace {

bool isWordPart(char C) { return llvm::isAlnum(C) || C == '_'; }

bool consumeDigits(StringRef &Text) {
  size_t Before = Text.size();
  Text = Text.drop_while(llvm::isDigit);
  return Text.size() < Before;
}

void consumeSign(StringRef &Text) {
  if (!Text.consume_front("-"))
    Text.consume_front("+");
}

/// The length of the number that \p Text starts with, or 0.
size_t numberLength(StringRef Text) {
  StringRef Rest = Text;
  consumeSign(Rest);
  StringRef Word = Rest.take_while(isWordPart);
  if (Word.equals_insensitive("nan") || Word.equals_insensitive("inf"))
    return Word.end() - Text.begin();

  bool HasWhole = consumeDigits(Rest);
  StringRef Ahead = Rest;
  bool HasFraction = Ahead.consume_front(".") && consumeDigits(Ahead);
  if (!HasWhole && !HasFraction)
    return 0;
  Rest = Ahead = HasFraction ? Ahead : Rest;
  // Without a point or a sign, 457e29 is more likely part of a digest.
  if (Ahead.consume_front_insensitive("e") &&
      (HasFraction || Ahead.starts_with("-") || Ahead.starts_with("+"))) {
    consumeSign(Ahead);
    if (consumeDigits(Ahead))
      Rest = Ahead;
  }
  if (!HasFraction && !Rest.empty() && isWordPart(Rest.front()))
    return 0;
  return Text.size() - Rest.size();
}

struct Piece {
  StringRef Text; ///< Empty at the end of the line.
  /// Wide enough for any 64-bit integer.
  std::optional<long double> Value;
};

Piece takePiece(StringRef &Line) {
  Line = Line.ltrim();
  size_t Number = numberLength(Line);
  size_t Word = Line.take_while(isWordPart).size();
  Piece Next = {Line.take_front(Number ? Number : std::max<size_t>(Word, 1))};
  if (long double Value = 0; Number && llvm::to_float(Next.Text, Value))
    Next.Value = Value;
  Line = Line.drop_front(Next.Text.size());
  return Next;
}

} // namespace

bool agree(long double Reference, long double Actual, const Tolerance &Within) {
  if (std::isnan(Reference) || std::isnan(Actual))
    return std::isnan(Reference) && std::isnan(Actual);
  if (std::isinf(Reference) || std::isinf(Actual))
    return Reference == Actual;
  // 1.1 is within 0.1 of 1.0, however the three round to binary.
  constexpr double Slack = 1 + 1e-9;
  return std::abs(Actual - Reference) <=
         Slack * (Within.Absolute + Within.Relative * std::abs(Reference));
}

std::optional<Columns> firstDisagreement(StringRef Reference, StringRef Actual,
                                         const Tolerance &Within) {
  StringRef WantRest = Reference, GotRest = Actual;
  while (!WantRest.empty() || !GotRest.empty()) {
    Piece Want = takePiece(WantRest), Got = takePiece(GotRest);
    if (Want.Text != Got.Text &&
        !(Want.Value && Got.Value && agree(*Want.Value, *Got.Value, Within)))
      return Columns{size_t(Want.Text.data() - Reference.data()),
                     size_t(Got.Text.data() - Actual.data())};
  }
  return std::nullopt;
}

size_t sizeOf(ElementType Type) {
  switch (Type) {
  case ElementType::Text:
  case ElementType::U8:
    return 1;
  case ElementType::F16:
    return 2;
  case ElementType::I32:
  case ElementType::F32:
    return 4;
  case ElementType::F64:
    return 8;
  }
  llvm_unreachable("covered switch");
}

double decode(ElementType Type, const char *Bytes) {
  using namespace llvm::support::endian;
  switch (Type) {
  case ElementType::Text:
  case ElementType::U8:
    return static_cast<unsigned char>(*Bytes);
  case ElementType::I32:
    return static_cast<int32_t>(read32le(Bytes));
  case ElementType::F16:
    return llvm::APFloat(llvm::APFloat::IEEEhalf(),
                         llvm::APInt(16, read16le(Bytes)))
        .convertToDouble();
  case ElementType::F32:
    return llvm::bit_cast<float>(read32le(Bytes));
  case ElementType::F64:
    return llvm::bit_cast<double>(read64le(Bytes));
  }
  llvm_unreachable("covered switch");
}

std::string spellElement(ElementType Type, double Value) {
  bool IsShort = Type == ElementType::F16 || Type == ElementType::F32;
  std::string Text;
  llvm::raw_string_ostream(Text)
      << llvm::format("%.*g", IsShort ? 9 : 17, Value);
  return Text;
}

} // namespace hipshift
