//===- WordFilter.cpp - Which words a text cannot hold --------------------===//

#include "Syntax/WordFilter.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/Support/xxhash.h"

namespace hipshift {

static bool isInWord(char C) { return clang::isAsciiIdentifierContinue(C); }

std::array<unsigned, 2> WordFilter::bitsOf(StringRef Word) const {
  uint64_t Hash = llvm::xxh3_64bits(Word);
  unsigned Mask = Bits.size() - 1;
  return {llvm::Lo_32(Hash) & Mask, llvm::Hi_32(Hash) & Mask};
}

WordFilter::WordFilter(StringRef Text)
    : Text(Text), Bits(llvm::NextPowerOf2(Text.size() / 3)) {
  for (const char *Next = Text.begin(); Next != Text.end();) {
    const char *First = std::find_if(Next, Text.end(), isInWord);
    Next = std::find_if_not(First, Text.end(), isInWord);
    if (First == Next)
      break;
    if (!clang::isDigit(*First))
      for (unsigned Bit : bitsOf(StringRef(First, Next - First)))
        Bits.set(Bit);
    if (StringRef Rest(Next, Text.end() - Next); Rest.consume_front("\\"))
      IsBlind |= Rest.empty() || clang::isWhitespace(Rest.front());
  }
}

bool WordFilter::mayHold(StringRef Name) const {
  if (IsBlind || !llvm::all_of(Name, isInWord))
    return true;
  auto [First, Second] = bitsOf(Name);
  return Bits[First] && Bits[Second] && Text.contains(Name);
}

} // namespace hipshift
