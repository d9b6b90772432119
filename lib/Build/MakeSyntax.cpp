//===- MakeSyntax.cpp - The statements and words of a Makefile ------------===//

#include "Build/MakeSyntax.h"
#include "llvm/ADT/StringSwitch.h"

namespace hipshift {

static constexpr StringLiteral Space = " \t\r\n";

static bool startsReference(StringRef Text) {
  return Text.starts_with("$(") || Text.starts_with("${");
}

/// The offset after the reference, the escape or the character at \p At.
static size_t step(StringRef Text, size_t At) {
  StringRef Rest = Text.substr(At);
  if (!startsReference(Rest)) {
    bool IsPair = Rest.size() > 1 && (Rest[0] == '\\' || Rest[0] == '$');
    return At + (IsPair ? 2 : 1);
  }
  char Open = Rest[1], Close = Open == '(' ? ')' : '}';
  size_t Depth = 0;
  for (size_t I = 1; I < Rest.size(); ++I) {
    Depth += Rest[I] == Open;
    if (Rest[I] == Close && --Depth == 0)
      return At + I + 1;
  }
  return Text.size();
}

/// The first of \p Characters outside references, or the size.
static size_t findOutside(StringRef Text, StringRef Characters, size_t At = 0) {
  while (At < Text.size() && !Characters.contains(Text[At]))
    At = step(Text, At);
  return At;
}

/// Moves \p Rest past a line and its continuations, and returns them.
static StringRef takeLine(StringRef &Rest) {
  size_t End = 0;
  for (bool Continues = true; Continues && End < Rest.size();) {
    size_t Newline = std::min(Rest.find('\n', End), Rest.size());
    StringRef Line = Rest.slice(End, Newline).rtrim('\r');
    Continues = (Line.size() - Line.rtrim('\\').size()) % 2;
    End = Newline + 1;
  }
  StringRef Line = Rest.take_front(End);
  Rest = Rest.drop_front(Line.size());
  return Line;
}

static StringRef firstWord(StringRef Text) {
  Text = Text.ltrim(Space);
  return Text.take_front(Text.find_first_of(" \t\r\n("));
}

static StringRef dropModifiers(StringRef Code) {
  while (llvm::is_contained({"export", "override", "private"}, firstWord(Code)))
    Code = Code.ltrim(Space).drop_front(firstWord(Code).size());
  return Code.ltrim(Space);
}

/// Reads \p Code as "NAME += VALUE", whose '=' is at \p Equals.
static void readAssignment(StringRef Code, size_t Equals, MakeStatement &S) {
  StringRef Left = Code.take_front(Equals).rtrim(":+?!");
  S.What = MakeStatement::Kind::Assignment;
  S.Operator = Code.slice(Left.size(), Equals + 1);
  S.Value = Code.substr(Equals + 1).ltrim(Space);
  if (size_t Colon = findOutside(Left, ":"); Colon < Left.size())
    Left = Left.drop_front(Colon + 1);
  S.Variable = dropModifiers(Left).rtrim(Space);
}

static void classify(MakeStatement &S) {
  using Kind = MakeStatement::Kind;
  StringRef Keyword = firstWord(S.Code);
  S.What = llvm::StringSwitch<Kind>(Keyword)
               .Cases({"ifeq", "ifneq", "ifdef", "ifndef"}, Kind::If)
               .Case("else", Kind::Else)
               .Case("endif", Kind::EndIf)
               .Default(Kind::Other);
  if (S.What != Kind::Other) {
    S.Value = S.Code.drop_front(Keyword.size()).ltrim(Space);
    return;
  }
  size_t Equals = findOutside(S.Code, "=");
  size_t Colon = findOutside(S.Code, ":");
  size_t Semicolon = findOutside(S.Code, ";", Colon);
  if (Equals < Semicolon) {
    readAssignment(S.Code, Equals, S);
  } else if (Colon < S.Code.size()) {
    S.What = Kind::Rule;
    S.Value = S.Code.substr(Semicolon + 1);
  } else {
    S.Value = S.Code;
  }
}

/// Extends \p S, a `define` line, to its `endef`.
static void readDefine(StringRef &Rest, MakeStatement &S) {
  StringRef Body = Rest;
  S.What = MakeStatement::Kind::Assignment;
  S.Variable = firstWord(dropModifiers(S.Code).drop_front(strlen("define")));
  for (size_t Depth = 1; Depth && !Rest.empty();) {
    S.Value = Body.drop_back(Rest.size());
    StringRef Keyword = firstWord(dropModifiers(takeLine(Rest)));
    Depth += (Keyword == "define") - (Keyword == "endef");
  }
  S.Lines = StringRef(S.Lines.begin(), Rest.begin() - S.Lines.begin());
  S.Code = S.Lines.trim(Space);
}

std::vector<MakeStatement> parseMakefile(StringRef Text) {
  using Kind = MakeStatement::Kind;
  Text.consume_front("\xEF\xBB\xBF");
  std::vector<MakeStatement> Statements;
  bool InRule = false;
  while (!Text.empty()) {
    MakeStatement S;
    S.Lines = takeLine(Text);
    S.Code = S.Lines.take_front(findOutside(S.Lines, "#")).trim(Space);
    S.Value = S.Code.take_front(0);
    if (S.Code.empty())
      continue;
    if (InRule && S.Lines.starts_with("\t")) {
      S.What = Kind::Recipe;
      S.Code = S.Value = S.Lines.trim(Space);
    } else if (firstWord(dropModifiers(S.Code)) == "define") {
      readDefine(Text, S);
    } else {
      classify(S);
    }
    if (S.What == Kind::Rule || S.What == Kind::Assignment ||
        S.What == Kind::Other)
      InRule = S.What == Kind::Rule;
    Statements.push_back(S);
  }
  return Statements;
}

static bool startsWithBlank(StringRef Text) {
  return llvm::is_contained(Space, Text.front()) || Text.starts_with("\\\n") ||
         Text.starts_with("\\\r");
}

SmallVector<StringRef> splitMakeWords(StringRef Text) {
  SmallVector<StringRef> Words;
  while (!Text.empty()) {
    size_t End = 0;
    while (End < Text.size() && !startsWithBlank(Text.substr(End))) {
      // A lone quote, as in "don't", is an ordinary character.
      if (Text[End] == '"' || Text[End] == '\'')
        if (size_t Close = findOutside(Text, Text.substr(End, 1), End + 1);
            Close < Text.size())
          End = Close;
      End = step(Text, End);
    }
    if (End)
      Words.push_back(Text.take_front(End));
    Text = Text.drop_front(std::max<size_t>(End, 1));
  }
  return Words;
}

/// Commas after the last of this many arguments are text.
static size_t arity(StringRef Function) {
  return llvm::StringSwitch<size_t>(Function)
      .Cases({"eval", "shell", "info", "warning", "error", "strip", "sort"}, 1)
      .Cases({"addprefix", "addsuffix", "filter", "filter-out"}, 2)
      .Cases({"foreach", "if", "subst", "patsubst"}, 3)
      .Default(StringRef::npos);
}

static MakeReference readReference(StringRef Spelling) {
  StringRef Inside = Spelling.drop_front(2);
  Inside = Inside.drop_back(Inside.empty() ? 0 : 1);
  size_t NameEnd = findOutside(Inside, " \t:");
  MakeReference Reference{Spelling, Inside.take_front(NameEnd)};
  if (NameEnd == Inside.size() || Inside[NameEnd] == ':')
    return Reference;
  StringRef Rest = Inside.drop_front(NameEnd + 1);
  for (size_t Comma; Reference.Arguments.size() + 1 < arity(Reference.Name) &&
                     (Comma = findOutside(Rest, ",")) < Rest.size();
       Rest = Rest.drop_front(Comma + 1))
    Reference.Arguments.push_back(Rest.take_front(Comma));
  Reference.Arguments.push_back(Rest);
  return Reference;
}

SmallVector<MakeReference, 2> findMakeReferences(StringRef Text) {
  SmallVector<MakeReference, 2> References;
  for (size_t At = 0, Next; At < Text.size(); At = Next) {
    // A template for $(eval) writes its references as "$$(NAME)".
    if (Text.substr(At).starts_with("$$("))
      ++At;
    Next = step(Text, At);
    if (startsReference(Text.substr(At)))
      References.push_back(readReference(Text.slice(At, Next)));
  }
  return References;
}

} // namespace hipshift
