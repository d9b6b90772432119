//===- PythonSyntax.cpp - The tokens of a Python file ---------------------===//

#include "Build/PythonSyntax.h"

namespace hipshift {

/// Reads the string whose quote is at \p Open, after a prefix such as "f".
static PythonToken readString(StringRef Text, size_t Open) {
  bool IsLong = Text.substr(Open, 3) == std::string(3, Text[Open]);
  StringRef Quote = Text.substr(Open, IsLong ? 3 : 1);
  size_t Begin = Open + Quote.size(), End = Begin;
  while (End < Text.size() && !Text.substr(End).starts_with(Quote))
    End += Text[End] == '\\' ? 2 : 1;
  return {PythonToken::Kind::String, Text.take_front(End + Quote.size()),
          Text.slice(Begin, End)};
}

static PythonToken readToken(StringRef Text) {
  StringRef Name =
      Text.take_while([](char C) { return llvm::isAlnum(C) || C == '_'; });
  StringRef Next = Text.substr(Name.size(), 1);
  if ((Next == "\"" || Next == "'") && Name.size() <= 2 &&
      Name.find_first_not_of("bfrtuBFRTU") == StringRef::npos)
    return readString(Text, Name.size());
  if (Name.empty())
    return {PythonToken::Kind::Symbol, Next};
  return {PythonToken::Kind::Name, Name};
}

std::vector<PythonToken> lexPython(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  std::vector<PythonToken> Tokens;
  std::vector<size_t> Open;
  size_t Statement = 0;
  while (!(Text = Text.ltrim(" \t\r\f")).empty()) {
    if (Text.consume_front("\\\n") || Text.consume_front("\\\r\n"))
      continue;
    if (Text.consume_front("\n")) {
      Statement = Open.empty() ? Tokens.size() : Statement;
      continue;
    }
    if (Text.front() == '#') {
      Text = Text.substr(Text.find('\n'));
      continue;
    }
    PythonToken Token = readToken(Text);
    Token.Statement = Statement;
    if (Token.is("(") || Token.is("[") || Token.is("{")) {
      Open.push_back(Tokens.size());
    } else if ((Token.is(")") || Token.is("]") || Token.is("}")) &&
               !Open.empty()) {
      Tokens[Open.back()].Closer = Tokens.size();
      Open.pop_back();
    }
    Text = Text.drop_front(Token.Spelling.size());
    Tokens.push_back(Token);
  }
  return Tokens;
}

SmallVector<ArrayRef<PythonToken>> splitItems(ArrayRef<PythonToken> Tokens,
                                              size_t Open) {
  SmallVector<ArrayRef<PythonToken>> Items;
  size_t Close = Tokens[Open].Closer;
  for (size_t Begin = Open + 1, End = Begin; Begin < Close; Begin = ++End) {
    while (End < Close && !Tokens[End].is(","))
      End =
          Tokens[End].is("for") ? Close : std::max(End, Tokens[End].Closer) + 1;
    if (End > Begin)
      Items.push_back(Tokens.slice(Begin, End - Begin));
  }
  return Items;
}

bool opensSequence(ArrayRef<PythonToken> Tokens, size_t Open) {
  if (!Tokens[Open].Closer || !Tokens[Open].is("("))
    return Tokens[Open].Closer && Tokens[Open].is("[");
  if (Open > Tokens[Open].Statement) {
    const PythonToken &Before = Tokens[Open - 1];
    if (Before.is(")") || Before.is("]") || Before.is("%") ||
        (Before.What == PythonToken::Kind::Name &&
         !llvm::is_contained({"return", "in", "else", "or"}, Before.Spelling)))
      return false;
  }
  const SmallVector<ArrayRef<PythonToken>> Items = splitItems(Tokens, Open);
  return !Items.empty() && Items.front().end()->is(",");
}

} // namespace hipshift
