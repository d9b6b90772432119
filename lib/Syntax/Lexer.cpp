//===- Lexer.cpp - Clang's raw lexer, with brackets paired ----------------===//

#include "Syntax/Lexer.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/TargetParser/Triple.h"

namespace hipshift {

static clang::LangOptions cudaLanguage() {
  clang::LangOptions Options;
  std::vector<std::string> Includes;
  clang::LangOptions::setLangDefaults(Options, clang::Language::CUDA,
                                      llvm::Triple(), Includes,
                                      clang::LangStandard::lang_gnucxx17);
  Options.Digraphs = false; // In `f<::T>`, `<:` is no bracket.
  return Options;
}

static Token::Kind kindOf(clang::tok::TokenKind Kind) {
  if (Kind == clang::tok::raw_identifier)
    return Token::Kind::Identifier;
  if (Kind == clang::tok::numeric_constant)
    return Token::Kind::Number;
  if (clang::tok::isStringLiteral(Kind))
    return Token::Kind::String;
  return clang::tok::isLiteral(Kind) ? Token::Kind::Character
                                     : Token::Kind::Punctuation;
}

static size_t spliceLength(StringRef Text) {
  if (!Text.starts_with("\\"))
    return 0;
  StringRef Rest = Text.drop_front().ltrim(" \t");
  bool EndsLine = Rest.consume_front("\r");
  EndsLine |= Rest.consume_front("\n");
  return EndsLine ? Text.size() - Rest.size() : 0;
}

/// Clang counts a splice just before a token as part of it. Edits must not.
static void removeSplices(Token &T, llvm::StringSaver Saver) {
  while (size_t Length = spliceLength(T.Text)) {
    T.Text = T.Text.drop_front(Length);
    T.Range.Begin += Length;
  }
  std::string Clean;
  for (size_t I = 0; I < T.Text.size();) {
    if (size_t Length = spliceLength(T.Text.substr(I)))
      I += Length;
    else
      Clean += T.Text[I++];
  }
  T.Text = Saver.save(Clean);
}

static bool expectsHeaderName(const Token &Last) {
  return Last.InDirective &&
         ((Last.isOneOf({"include", "include_next"}) &&
           Last.previous().is("#")) ||
          (Last.is("(") && Last.previous().is("__has_include")));
}

/// Widens \p T, which starts a header's name, to the whole name.
static void makeHeaderName(Token &T, StringRef Source) {
  if (T.is("<")) {
    size_t Close = Source.find_first_of(">\n", T.Range.End);
    if (Close == StringRef::npos || Source[Close] != '>')
      return;
    T.Range.End = Close + 1;
    T.Text = Source.slice(T.Range.Begin, T.Range.End);
  } else if (!T.Text.starts_with("\"") || T.What != Token::Kind::String) {
    return;
  }
  T.What = Token::Kind::HeaderName;
}

namespace {

/// Pairs brackets. Each branch of a conditional starts from the brackets that
/// were open at its #if, as each may open or close the same ones.
class BracketMatcher {
public:
  void add(Token &T) {
    if (T.What == Token::Kind::EndOfDirective)
      return InDirective.clear();
    if (T.InDirective && T.previous().is("#") && !T.previous().ToEnclosing &&
        (!T.previous(2).InDirective || T.previous(2).isEnd()))
      enterDirective(T.Text);

    Stack &Open = T.InDirective ? InDirective : InCode;
    char C = T.What == Token::Kind::Punctuation ? T.Text.front() : '\0';
    if (C == ')' || C == ']' || C == '}')
      close(T, C == ')' ? "(" : C == ']' ? "[" : "{", Open);
    if (!Open.empty())
      T.ToEnclosing = Open.back() - &T;
    if (C == '(' || C == '[' || C == '{')
      Open.push_back(&T);
  }

private:
  using Stack = SmallVector<Token *, 8>;

  static void close(Token &T, StringRef Opening, Stack &Open) {
    // A closing brace also ends any parentheses left open inside it.
    while (Opening == "{" && !Open.empty() && !Open.back()->is("{"))
      Open.pop_back();
    if (Open.empty() || !Open.back()->is(Opening))
      return;
    Token *Partner = Open.pop_back_val();
    Partner->ToPartner = &T - Partner;
    T.ToPartner = Partner - &T;
  }

  void enterDirective(StringRef Name) {
    if (Name.starts_with("if"))
      AtIf.push_back(InCode);
    else if (Name.starts_with("el") && !AtIf.empty())
      InCode = AtIf.back();
    else if (Name == "endif" && !AtIf.empty())
      AtIf.pop_back();
  }

  Stack InCode;
  Stack InDirective;
  std::vector<Stack> AtIf;
};

} // namespace

LexedFile lex(const SourceFile &File) {
  StringRef Source = File.text();
  static const clang::LangOptions Language = cudaLanguage();
  clang::Lexer Lexer(clang::SourceLocation(), Language, Source.begin(),
                     Source.begin(), Source.end());
  Lexer.SetCommentRetentionState(true);

  LexedFile Result;
  std::vector<Token> &Tokens = Result.Tokens;
  // An upper estimate. Reserved pages that stay untouched cost nothing.
  Tokens.reserve(Source.size() * 3 / 4 + 64);
  Tokens.resize(LexedFile::Padding);
  bool InDirective = false, AtLineStart = false;
  unsigned LastEnd = 0;
  for (;;) {
    clang::Token Raw;
    Lexer.LexFromRawLexer(Raw);
    AtLineStart |= Raw.isAtStartOfLine() || Raw.is(clang::tok::eof);
    if (AtLineStart && std::exchange(InDirective, false))
      Tokens.push_back(
          {"", {LastEnd, LastEnd}, Token::Kind::EndOfDirective, true});
    if (Raw.is(clang::tok::eof))
      break;

    unsigned End = Lexer.getBufferLocation() - Source.begin();
    Span Range{End - Raw.getLength(), End};
    if (Range.Begin < LastEnd)
      continue; // Part of a header's name.
    LastEnd = End;
    if (Raw.is(clang::tok::comment)) {
      Result.Comments.push_back(Range);
      continue;
    }
    InDirective |=
        std::exchange(AtLineStart, false) && Raw.is(clang::tok::hash);
    Token T{File.text(Range), Range, kindOf(Raw.getKind()), InDirective};
    if (Raw.needsCleaning())
      removeSplices(T, Result.Spellings);
    if (T.Text.empty())
      continue;
    if (InDirective && expectsHeaderName(Tokens.back())) {
      makeHeaderName(T, Source);
      LastEnd = T.Range.End;
    }
    Tokens.push_back(T);
  }
  unsigned Size = Source.size();
  Tokens.resize(Tokens.size() + LexedFile::Padding, Token{"", {Size, Size}});

  // Gives back the unused capacity, so that the next file can use it. Without
  // exceptions, libstdc++'s shrink_to_fit does nothing.
  if (Tokens.size() < Tokens.capacity() / 2)
    Tokens = std::vector(Tokens.begin(), Tokens.end());

  BracketMatcher Brackets;
  for (Token &T : llvm::drop_begin(Tokens, LexedFile::Padding))
    Brackets.add(T);
  return Result;
}

} // namespace hipshift
