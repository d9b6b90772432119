//===- Expander.cpp - Macro expansion on tokens ---------------------------===//

#include "Syntax/Expander.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {

Words toWords(TokenRange Tokens) {
  Words Result;
  for (const Token &T : Tokens)
    Result.push_back(
        {T.Text.str(), {&T}, T.previous().Range.End != T.Range.Begin});
  return Result;
}

static bool canJoin(char Left, char Right) {
  const auto IsInName = [](char C) { return llvm::isAlnum(C) || C == '_'; };
  constexpr StringLiteral Operators = "+-*/%&|^<>=!:.#";
  return (IsInName(Left) && IsInName(Right)) ||
         (Operators.contains(Left) && Operators.contains(Right));
}

std::string spell(ArrayRef<Word> Text) {
  std::string Result;
  const Token *Last = nullptr;
  for (const Word &W : Text) {
    if (!Result.empty() && !W.Text.empty() &&
        (W.FollowsBlank ||
         (Last + 1 != W.Pieces.front() && canJoin(Result.back(), W.Text[0]))))
      Result += ' ';
    Result += W.Text;
    Last = W.Pieces.back();
  }
  return Result;
}

std::string quote(StringRef Text) {
  std::string Literal = "\"";
  llvm::raw_string_ostream(Literal).write_escaped(Text);
  return Literal + '"';
}

static Word stringify(const Word &Hash, ArrayRef<Word> Argument) {
  Word Result{"", Hash.Pieces};
  for (const Word &W : Argument) {
    Result.Text += (W.FollowsBlank && !Result.Text.empty() ? " " : "") + W.Text;
    Result.Pieces.append(W.Pieces);
  }
  Result.Text = quote(Result.Text);
  return Result;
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

static SmallVector<StringRef> parameterNames(const Macro &M) {
  SmallVector<StringRef> Names;
  for (const Token &T : M.Parameters)
    if (T.isIdentifier() || (T.is("...") && !T.previous().isIdentifier()))
      Names.push_back(T.isIdentifier() ? T.Text : "__VA_ARGS__");
  return Names;
}

/// Takes a parenthesised list off the front of \p Input.
static MacroArguments takeArguments(const Macro &M, ArrayRef<Word> &Input) {
  assert(!Input.empty() && Input.front().Text == "(");
  const SmallVector<StringRef> Names = parameterNames(M);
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
  bool HasLeftOperand = false;
  for (size_t I = 0; I < Body.size(); ++I) {
    StringRef Previous = I > 0 ? Body[I - 1].Text : StringRef();
    StringRef Next = I + 1 < Body.size() ? Body[I + 1].Text : StringRef();
    if (Body[I].Text == "##" ||
        (Body[I].Text == "#" && Arguments.contains(Next)))
      continue;
    Words Part = {Body[I]};
    if (auto Found = Arguments.find(Body[I].Text); Found != Arguments.end()) {
      if (Previous == "#")
        Part = {stringify(Body[I - 1], Found->second)};
      else
        Part = Previous == "##" || Next == "##" ? Found->second
                                                : rescan(Found->second);
    }
    bool Pastes = Previous == "##" && HasLeftOperand;
    HasLeftOperand = Pastes || !Part.empty();
    // `, ##__VA_ARGS__` pastes nothing, and drops the comma if they are empty.
    if (Pastes && Result.back().Text == ",") {
      Pastes = false;
      Result.resize(Result.size() - Part.empty());
      HasLeftOperand = !Part.empty();
    }
    if (Part.empty())
      continue;
    Part.front().FollowsBlank = Body[I - (Previous == "#")].FollowsBlank;
    if (Pastes) {
      Result.back().Text += Part.front().Text;
      Result.back().Pieces.append(Part.front().Pieces);
      Result.back().IsPasted = true;
    }
    llvm::append_range(Result, llvm::drop_begin(Part, Pastes));
  }
  return Result;
}

const Macro *Expander::invokedBy(const Word &Name, ArrayRef<Word> Rest) const {
  const auto Definitions = Unit.macros(Name.Text);
  if (Definitions.empty() || llvm::is_contained(Kept, Name.Text))
    return nullptr;
  const Macro *M =
      Definitions[std::min<size_t>(Choice, Definitions.size() - 1)].Definition;
  const bool LacksArguments =
      M->IsFunctionLike && (Rest.empty() || Rest.front().Text != "(");
  return LacksArguments || llvm::is_contained(Active, M) ? nullptr : M;
}

Words Expander::rescan(ArrayRef<Word> Input) {
  constexpr unsigned MostExpansions = 4096;
  constexpr size_t MostNesting = 32, MostWords = 1 << 16;
  Words Result;
  while (!Input.empty()) {
    Result.push_back(Input.consume_front());
    // An expansion may end in a macro's name, whose arguments follow it.
    for (const Macro *M = invokedBy(Result.back(), Input);
         M && Active.size() <= MostNesting && Input.size() <= MostWords &&
         ++Expansions <= MostExpansions;) {
      const Word Name = Result.back();
      Replaced.insert(M->Name->Text);
      if (Name.IsPasted)
        PastedMacros.push_back(Name);
      Words Part = substitute(toWords(M->Body), M->IsFunctionLike
                                                    ? takeArguments(*M, Input)
                                                    : MacroArguments());
      if (Part.size() > MostWords)
        break;
      Active.push_back(M);
      Part = rescan(Part);
      M = Part.empty() ? nullptr : invokedBy(Part.back(), Input);
      M = M && M->IsFunctionLike ? M : nullptr;
      Active.pop_back();
      if (!Part.empty())
        Part.front().FollowsBlank = Name.FollowsBlank;
      Result.pop_back();
      llvm::append_range(Result, Part);
    }
  }
  return Result;
}

Words Expander::expand(ArrayRef<Word> Input, const MacroArguments &Arguments) {
  Expansions = 0;
  Replaced.clear();
  PastedMacros.clear();
  return rescan(substitute(Input, Arguments));
}

unsigned Expander::mostDefinitions() const {
  size_t Most = 1;
  for (StringRef Name : Replaced)
    Most = std::max(Most, Unit.macros(Name).size());
  return Most;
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
  std::string Text;
  for (const Word &W : expand(toWords(Tokens), Arguments)) {
    std::optional<std::string> Part = unquote(W.Text);
    if (!Part)
      return std::nullopt;
    Text += *Part;
  }
  return Text;
}

SmallVector<const Token *> parameterUses(const Token &Argument,
                                         const TranslationUnit &Unit) {
  const Token *Open = Argument.enclosing();
  if (!Open || !Open->is("(") || !Argument.previous().isOneOf({"(", ","}) ||
      !Argument.next().isOneOf({",", ")"}))
    return {};
  size_t Index = 0;
  for (const Token *T = Open + 1; T < &Argument; T = &T->afterGroup())
    Index += T->is(",");
  SmallVector<const Token *> Uses;
  for (const auto &[File, M] : Unit.macros(Open->previous().Text))
    if (const SmallVector<StringRef> Names = parameterNames(*M);
        Index < Names.size())
      for (const Token &T : M->Body)
        if (T.is(Names[Index]))
          Uses.push_back(&T);
  return Uses;
}

} // namespace hipshift
