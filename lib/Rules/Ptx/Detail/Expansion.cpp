//===- Expansion.cpp - Just enough preprocessing to build a string --------===//

#include "Rules/Ptx/Detail/Expansion.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::rules {

static Words toWords(TokenRange Tokens) {
  Words Result;
  for (const Token &T : Tokens)
    Result.push_back({T.Text.str(), T.previous().Range.End != T.Range.Begin});
  return Result;
}

std::string quote(StringRef Text) {
  std::string Literal = "\"";
  llvm::raw_string_ostream(Literal).write_escaped(Text);
  return Literal + '"';
}

static std::string stringify(ArrayRef<Word> Argument) {
  std::string Text;
  for (const Word &W : Argument)
    Text += (W.FollowsBlank && !Text.empty() ? " " : "") + W.Text;
  return quote(Text);
}

static char takeEscape(StringRef &Rest) {
  unsigned Code = 0;
  bool IsHex = Rest.consume_front("x");
  StringRef Digits = IsHex ? Rest.take_while(llvm::isHexDigit)
                           : Rest.take_front(3).take_while(llvm::isDigit);
  if (!Digits.getAsInteger(IsHex ? 16 : 8, Code) || Rest.empty()) {
    Rest = Rest.drop_front(Digits.size());
    return static_cast<char>(Code);
  }
  char Letter = Rest.front();
  Rest = Rest.drop_front();
  size_t Index = StringRef("ntrvf").find(Letter);
  return Index == StringRef::npos ? Letter : "\n\t\r\v\f"[Index];
}

static std::optional<std::string> unquote(StringRef Literal) {
  if (Literal.consume_front("R\"")) {
    auto [Delimiter, Rest] = Literal.split('(');
    if (!Rest.consume_back((")" + Delimiter + "\"").str()))
      return std::nullopt;
    return Rest.str();
  }
  if (!Literal.consume_front("\"") || !Literal.consume_back("\""))
    return std::nullopt;
  std::string Text;
  while (!Literal.empty()) {
    char C = Literal.front();
    Literal = Literal.drop_front();
    Text += C == '\\' ? takeEscape(Literal) : C;
  }
  return Text;
}

/// Takes a parenthesised list off the front of \p Input.
static MacroArguments takeArguments(const Macro &M, ArrayRef<Word> &Input) {
  SmallVector<StringRef> Names;
  for (const Token &T : M.Parameters)
    if (T.isIdentifier() || (T.is("...") && !T.previous().isIdentifier()))
      Names.push_back(T.isIdentifier() ? T.Text : "__VA_ARGS__");

  MacroArguments Arguments;
  for (StringRef Name : Names)
    Arguments[Name];
  size_t Index = 0;
  int Depth = 0;
  for (Input = Input.drop_front(); !Input.empty();) {
    const Word &W = Input.consume_front();
    Depth += (W.Text == "(") - (W.Text == ")");
    if (Depth < 0)
      break;
    if (Depth == 0 && W.Text == "," && Index + 1 < Names.size())
      ++Index;
    else if (!Names.empty())
      Arguments[Names[Index]].push_back(W);
  }
  return Arguments;
}

Words Expander::substitute(ArrayRef<Word> Body,
                           const MacroArguments &Arguments) {
  Words Result;
  for (size_t I = 0; I < Body.size(); ++I) {
    StringRef Previous = I > 0 ? Body[I - 1].Text : StringRef();
    StringRef Next = I + 1 < Body.size() ? Body[I + 1].Text : StringRef();
    if (Body[I].Text == "##" ||
        (Body[I].Text == "#" && Arguments.contains(Next)))
      continue;
    Words Part = {Body[I]};
    if (auto Found = Arguments.find(Body[I].Text); Found != Arguments.end()) {
      if (Previous == "#")
        Part = {{stringify(Found->second)}};
      else
        Part = Previous == "##" || Next == "##" ? Found->second
                                                : expand(Found->second);
    }
    if (Part.empty())
      continue;
    Part.front().FollowsBlank = Body[I].FollowsBlank;
    bool Pastes = Previous == "##" && !Result.empty();
    if (Pastes)
      Result.back().Text += Part.front().Text;
    llvm::append_range(Result, llvm::drop_begin(Part, Pastes));
  }
  return Result;
}

// The unit keeps the names that it is asked about, so it gets a file's copy.
SmallVector<TranslationUnit::VisibleMacro, 1>
findDefinitions(const TranslationUnit &Unit, StringRef Name) {
  SmallVector<const SyntaxFile *> Files(Unit.files());
  Files.push_back(&Unit.tree().commandLine());
  for (const SyntaxFile *File : Files)
    if (ArrayRef<const Token *> Uses = File->uses(Name); !Uses.empty())
      return Unit.macros(Uses.front()->Text);
  return {};
}

Words Expander::expand(ArrayRef<Word> Input) {
  constexpr unsigned MostExpansions = 4096;
  constexpr size_t MostNesting = 32, MostWords = 1 << 16;
  Words Result;
  while (!Input.empty()) {
    const Word &W = Input.consume_front();
    auto Definitions = findDefinitions(Unit, W.Text);
    const Macro *M =
        Definitions.empty()
            ? nullptr
            : Definitions[std::min<size_t>(Choice, Definitions.size() - 1)]
                  .Definition;
    bool IsCalled = M && (!M->IsFunctionLike ||
                          (!Input.empty() && Input.front().Text == "("));
    if (!IsCalled || llvm::is_contained(Active, M) ||
        Active.size() > MostNesting || Input.size() > MostWords ||
        ++Expansions > MostExpansions) {
      Result.push_back(W);
      continue;
    }
    MostDefinitions = std::max<unsigned>(MostDefinitions, Definitions.size());
    Words Body = substitute(toWords(M->Body), M->IsFunctionLike
                                                  ? takeArguments(*M, Input)
                                                  : MacroArguments());
    Active.push_back(M);
    Words Part = Body.size() > MostWords ? Words{W} : expand(Body);
    Active.pop_back();
    if (!Part.empty())
      Part.front().FollowsBlank = W.FollowsBlank;
    llvm::append_range(Result, Part);
  }
  return Result;
}

std::vector<MacroArguments> Expander::findUses(const Macro &M, unsigned Depth) {
  constexpr unsigned MostDepth = 4;
  llvm::SetVector<const SyntaxFile *> Files(llvm::from_range, Unit.files());
  for (const SyntaxFile *Input : Unit.tree().inputs())
    if (!Input->uses(M.Name->Text).empty() &&
        llvm::is_contained(Unit.reachableFrom(*Input), &Unit.file()))
      Files.insert(Input);

  std::vector<MacroArguments> Uses;
  for (const SyntaxFile *File : Files) {
    for (const Token *Name : File->uses(M.Name->Text)) {
      const Macro *Around = File->macroOf(*Name);
      const Token &Open = Name->next();
      if (!Open.is("(") || !Open.isOpening() ||
          (Around && Around->Name == Name))
        continue;
      TokenRange List = tokensFrom(Open, *Open.partner());
      std::vector<MacroArguments> Outer(1);
      if (Around && llvm::any_of(List, [&](const Token &T) {
            return T.isIdentifier() && Around->hasParameter(T.Text);
          }))
        Outer = Depth < MostDepth ? findUses(*Around, Depth + 1)
                                  : std::vector<MacroArguments>();
      for (const MacroArguments &Arguments : Outer) {
        Expansions = 0;
        Words Substituted = substitute(toWords(List), Arguments);
        ArrayRef<Word> Rest = Substituted;
        Uses.push_back(takeArguments(M, Rest));
      }
    }
  }
  return Uses;
}

std::optional<std::string> Expander::string(TokenRange Tokens,
                                            const MacroArguments &Arguments) {
  Expansions = 0;
  std::string Text;
  for (const Word &W : expand(substitute(toWords(Tokens), Arguments))) {
    std::optional<std::string> Part = unquote(W.Text);
    if (!Part)
      return std::nullopt;
    Text += *Part;
  }
  return Text;
}

} // namespace hipshift::rules
