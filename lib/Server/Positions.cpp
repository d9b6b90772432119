//===- Positions.cpp - Between offsets and editors' columns ---------------===//

#include "Server/Positions.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {

Positions::Positions(StringRef Text, Encoding Columns)
    : Text(Text), CountsBytes(Columns == Encoding::Utf8 || llvm::isASCII(Text)),
      LineStarts{0} {
  for (unsigned At = 0; At < Text.size(); ++At)
    if (Text[At] == '\n' ||
        (Text[At] == '\r' && !Text.substr(At).starts_with("\r\n")))
      LineStarts.push_back(At + 1);
}

static bool isContinuation(char Byte) { return (Byte & 0xC0) == 0x80; }

int Positions::columnsOf(char Byte) const {
  if (CountsBytes)
    return 1;
  // Four bytes of UTF-8 are a surrogate pair.
  return isContinuation(Byte) ? 0 : (Byte & 0xF0) == 0xF0 ? 2 : 1;
}

llvm::lsp::Position Positions::position(unsigned Offset) const {
  int Line = llvm::upper_bound(LineStarts, Offset) - LineStarts.begin() - 1;
  StringRef Before = Text.slice(LineStarts[Line], Offset);
  if (CountsBytes)
    return {Line, static_cast<int>(Before.size())};
  int Column = 0;
  for (char Byte : Before)
    Column += columnsOf(Byte);
  return {Line, Column};
}

unsigned Positions::offset(llvm::lsp::Position At) const {
  size_t Line = std::max(At.line, 0);
  if (Line >= LineStarts.size())
    return Text.size();
  unsigned Offset = LineStarts[Line];
  for (int Column = 0;
       Offset < Text.size() && Text[Offset] != '\n' && Text[Offset] != '\r' &&
       (Column < At.character || isContinuation(Text[Offset]));
       ++Offset)
    Column += columnsOf(Text[Offset]);
  return Offset;
}

Span Positions::span(llvm::lsp::Range Range) const {
  unsigned From = offset(Range.start), To = offset(Range.end);
  return {std::min(From, To), std::max(From, To)};
}

} // namespace hipshift
