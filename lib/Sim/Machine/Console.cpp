//===- Console.cpp - Output of device printf ------------------------------===//

#include "Sim/Machine/Console.h"
#include <bit>
#include <cstdio>

namespace hipshift::sim {

static uint64_t takeWord(ArrayRef<uint64_t> &Words) {
  return Words.empty() ? 0 : Words.consume_front();
}

static std::string takeString(ArrayRef<uint64_t> &Words) {
  StringRef Bytes(reinterpret_cast<const char *>(Words.data()),
                  Words.size() * sizeof(uint64_t));
  StringRef Text = Bytes.substr(0, Bytes.find('\0'));
  Words = Words.drop_front(
      std::min(Words.size(), Text.size() / sizeof(uint64_t) + 1));
  return Text.str();
}

template <typename T>
static std::string formatOne(const std::string &Conversion, T Value) {
  int Size = std::snprintf(nullptr, 0, Conversion.c_str(), Value);
  std::string Text(std::max(Size, 0), '\0');
  std::snprintf(Text.data(), Text.size() + 1, Conversion.c_str(), Value);
  return Text;
}

/// Spelling is what stands between the percent sign and Letter.
static std::string convert(StringRef Spelling, char Letter,
                           ArrayRef<uint64_t> &Arguments) {
  bool IsInteger = StringRef("diouxX").contains(Letter);
  std::string Conversion = "%";
  for (char C : Spelling) {
    if (C == '*') {
      int Number = int(takeWord(Arguments));
      // A negative precision counts as none.
      if (Number < 0 && Conversion.back() == '.')
        Conversion.pop_back();
      else
        Conversion += std::to_string(Number);
    } else if (IsInteger || !StringRef("hlLjzt").contains(C)) {
      Conversion += C;
    }
  }
  Conversion += Letter;

  if (IsInteger || Letter == 'c' || Letter == 'p')
    return formatOne(Conversion, takeWord(Arguments));
  if (StringRef("aAeEfFgG").contains(Letter))
    return formatOne(Conversion, std::bit_cast<double>(takeWord(Arguments)));
  if (Letter == 's')
    return formatOne(Conversion, takeString(Arguments).c_str());
  return Letter == '%' ? "%" : Conversion;
}

std::string formatPrintf(ArrayRef<uint64_t> Message) {
  std::string Format = takeString(Message), Text;
  for (StringRef Rest = Format; !Rest.empty();) {
    auto [Literal, After] = Rest.split('%');
    Text += Literal;
    size_t Letter = After.find_first_not_of("-+ #0123456789.*hlLjzt");
    if (Letter == StringRef::npos)
      break;
    Text += convert(After.take_front(Letter), After[Letter], Message);
    Rest = After.drop_front(Letter + 1);
  }
  return Text;
}

void Console::print(uint64_t LaunchIndex, uint64_t GroupIndex, StringRef Text) {
  std::scoped_lock Lock(Mutex);
  Pending[{LaunchIndex, GroupIndex}] += Text;
}

void Console::flush() {
  std::scoped_lock Lock(Mutex);
  for (const auto &[Source, Text] : Pending)
    std::fwrite(Text.data(), 1, Text.size(), stdout);
  Pending.clear();
}

} // namespace hipshift::sim
