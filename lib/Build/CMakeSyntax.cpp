//===- CMakeSyntax.cpp - The commands of a CMake file ---------------------===//

#include "Build/CMakeSyntax.h"

namespace hipshift {

/// Each of the take functions moves \p Rest past what it returns.
static StringRef take(StringRef &Rest, size_t Size) {
  StringRef Taken = Rest.take_front(Size);
  Rest = Rest.drop_front(Taken.size());
  return Taken;
}

/// Takes "[==[...]==]".
static std::optional<CMakeArgument> takeBracket(StringRef &Rest) {
  if (!Rest.starts_with("["))
    return std::nullopt;
  size_t Open = Rest.find_first_not_of('=', 1);
  if (Open == StringRef::npos || Rest[Open] != '[')
    return std::nullopt;
  std::string Closer = "]" + std::string(Open - 1, '=') + "]";
  size_t Close = std::min(Rest.find(Closer, Open + 1), Rest.size());
  StringRef Text = Rest.slice(Open + 1, Close);
  return CMakeArgument{take(Rest, Close + Closer.size()), Text};
}

/// Skips \p Blanks and comments.
static void skip(StringRef &Rest, StringRef Blanks) {
  while ((Rest = Rest.ltrim(Blanks)).consume_front("#"))
    if (!takeBracket(Rest))
      take(Rest, Rest.find('\n'));
}

static constexpr StringLiteral Space = " \t\r\n";

/// The offset of the quote that closes the one at \p Open, or the size.
static size_t closingQuote(StringRef Text, size_t Open) {
  size_t At = Open + 1;
  while (At < Text.size() && Text[At] != '"')
    At += Text[At] == '\\' ? 2 : 1;
  return std::min(At, Text.size());
}

static CMakeArgument takeArgument(StringRef &Rest) {
  if (std::optional<CMakeArgument> Bracket = takeBracket(Rest))
    return *Bracket;
  if (Rest.front() == '"') {
    size_t Close = closingQuote(Rest, 0);
    StringRef Text = Rest.slice(1, Close);
    return {take(Rest, Close + 1), Text};
  }
  size_t At = 0;
  while (At < Rest.size() && !StringRef(" \t\r\n()#").contains(Rest[At])) {
    // -DNAME="a b" and $(NAME) are single arguments, for old projects' sake.
    if (Rest[At] == '"')
      At = closingQuote(Rest, At);
    else if (Rest[At] == '\\')
      ++At;
    else if (Rest.substr(At).starts_with("$("))
      At = std::min(Rest.find(')', At), Rest.size());
    ++At;
  }
  StringRef Text = take(Rest, At);
  return {Text, Text};
}

static bool takeArguments(StringRef &Rest, CMakeCommand &Command) {
  Rest = Rest.ltrim(" \t");
  if (!Rest.consume_front("("))
    return false;
  for (size_t Depth = 1; Depth;) {
    skip(Rest, Space);
    if (Rest.empty())
      return false;
    if (Rest.consume_front("("))
      ++Depth;
    else if (Rest.consume_front(")"))
      --Depth;
    else
      Command.Arguments.push_back(takeArgument(Rest));
  }
  return true;
}

CMakeScript parseCMake(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  CMakeScript Script;
  StringRef Rest = Text;
  for (skip(Rest, Space); !Rest.empty(); skip(Rest, Space)) {
    StringRef Start = Rest;
    CMakeCommand Command;
    Command.Name =
        Rest.take_while([](char C) { return llvm::isAlnum(C) || C == '_'; })
            .lower();
    take(Rest, Command.Name.size());
    if (Command.Name.empty() || !takeArguments(Rest, Command)) {
      Script.Malformed = Start;
      break;
    }
    Command.Spelling = Start.drop_back(Rest.size());
    skip(Rest, " \t\r");
    Rest.consume_front("\n");
    size_t LineBegin = Text.drop_back(Start.size()).rtrim(" \t").size();
    Command.Lines = Text.drop_front(LineBegin).drop_back(Rest.size());
    Script.Commands.push_back(std::move(Command));
  }
  return Script;
}

} // namespace hipshift
