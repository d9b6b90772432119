//===- CMakeWords.cpp - The flags within a command's arguments ------------===//

#include "Build/CMakeWords.h"

namespace hipshift {

SmallVector<StringRef> CMakeWordRun::texts() const {
  return llvm::to_vector(
      llvm::map_range(Words, [](const CMakeWord &Word) { return Word.Text; }));
}

/// The size of the "$<...>" or "${...}" that \p Text starts with.
static size_t expansionSize(StringRef Text) {
  char Open = Text[1], Close = Open == '<' ? '>' : '}';
  size_t Depth = 0;
  for (size_t At = 1; At < Text.size(); ++At) {
    Depth += Text[At] == Open;
    if (Text[At] == Close && --Depth == 0)
      return At + 1;
  }
  return Text.size();
}

static bool startsExpansion(StringRef Text) {
  return Text.starts_with("$<") || Text.starts_with("${");
}

/// The "$<CONDITION:" that \p Text starts with, if any.
static StringRef conditionalOpener(StringRef Text) {
  StringRef Rest = Text;
  if (!Rest.consume_front("$<"))
    return {};
  if (startsExpansion(Rest))
    Rest = Rest.drop_front(expansionSize(Rest));
  else if (!Rest.consume_front("BUILD_INTERFACE") &&
           !Rest.consume_front("HOST_LINK") &&
           !Rest.consume_front("DEVICE_LINK"))
    return {};
  return Rest.consume_front(":") ? Text.drop_back(Rest.size()) : StringRef();
}

static size_t wordSize(StringRef Text, bool InExpression) {
  size_t At = 0;
  while (At < Text.size() && !StringRef(" \t\r\n;").contains(Text[At]) &&
         !(InExpression && Text[At] == '>')) {
    StringRef Rest = Text.substr(At);
    size_t Step = startsExpansion(Rest) ? expansionSize(Rest) : 1;
    for (StringRef Quote : {"\\\"", "\"", "'"})
      if (size_t Close = Rest.find(Quote, Quote.size());
          Rest.starts_with(Quote) && Close != StringRef::npos)
        Step = Close + Quote.size();
    At += Step;
  }
  return At;
}

std::vector<CMakeWordRun> splitCMakeWords(ArrayRef<CMakeArgument> Arguments) {
  std::vector<CMakeWordRun> Runs(1);
  SmallVector<bool> Open; // For each expression, whether it asks for CUDA.
  auto StartRun = [&] { Runs.push_back({{}, llvm::is_contained(Open, true)}); };
  for (const CMakeArgument &Argument : Arguments) {
    StringRef Rest = Argument.Text;
    while (!(Rest = Rest.ltrim(" \t\r\n;")).empty()) {
      if (Rest.consume_front("SHELL:") || Rest.consume_front("\\\n") ||
          Rest.consume_front("\\\r\n"))
        continue;
      if (StringRef Opener = conditionalOpener(Rest); !Opener.empty()) {
        Open.push_back(Opener.contains(":CUDA") && !Opener.contains("NOT:"));
        Rest = Rest.drop_front(Opener.size());
        StartRun();
      } else if (!Open.empty() && Rest.consume_front(">")) {
        Open.pop_back();
        StartRun();
      } else {
        StringRef Word = Rest.take_front(wordSize(Rest, !Open.empty()));
        Runs.back().Words.push_back({Word, &Argument});
        Rest = Rest.drop_front(Word.size());
      }
    }
  }
  return Runs;
}

CMakeAssignment assignmentOf(const CMakeCommand &Command) {
  ArrayRef<CMakeArgument> Arguments = Command.Arguments;
  if (Command.isOneOf({"list", "string"})) {
    StringRef Verb = Command.argument(0);
    if (!Verb.starts_with("REMOVE_") &&
        !llvm::is_contained({"APPEND", "PREPEND", "CONCAT", "INSERT", "FILTER",
                             "SORT", "TRANSFORM"},
                            Verb))
      return {};
    Arguments = Arguments.drop_front();
  } else if (!Command.isOneOf({"set", "unset", "find_library", "find_path",
                               "find_program"})) {
    return {};
  }
  if (Arguments.empty())
    return {};
  return {Arguments.front().Text,
          Arguments.drop_front().take_until([](const CMakeArgument &A) {
            return A.Spelling == "CACHE" || A.Spelling == "DOC";
          })};
}

} // namespace hipshift
