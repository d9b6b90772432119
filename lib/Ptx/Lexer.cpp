//===- Lexer.cpp - The tokens of an assembly template ---------------------===//

#include "Ptx/Lexer.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::ptx {

static bool isWordCharacter(char C) {
  return llvm::isAlnum(C) || C == '_' || C == '$' || C == '.';
}

static std::string takeWhile(StringRef &Rest, bool (*Test)(char)) {
  StringRef Taken = Rest.take_while(Test);
  Rest = Rest.drop_front(Taken.size());
  return Taken.str();
}

static std::string takeWord(StringRef &Rest) {
  std::string Word = takeWhile(Rest, isWordCharacter);
  while (true) {
    if (Rest.consume_front("::"))
      Word += "::";
    else if (!Rest.consume_front("%=")) // A number that makes labels unique.
      return Word;
    Word += takeWhile(Rest, isWordCharacter);
  }
}

static std::string takeNumber(StringRef &Rest) {
  std::string Number = takeWhile(Rest, isWordCharacter);
  bool AwaitsExponent =
      Number.find_first_not_of("0123456789.") == Number.size() - 1 &&
      llvm::toLower(Number.back()) == 'e';
  if (AwaitsExponent && (Rest.starts_with("-") || Rest.starts_with("+"))) {
    Number += Rest.front();
    Rest = Rest.drop_front();
    Number += takeWhile(Rest, llvm::isDigit);
  }
  return Number;
}

/// What follows a `%`.
static Lexeme takeEscape(StringRef &Rest) {
  Lexeme Operand{Lexeme::Kind::Operand, takeWhile(Rest, llvm::isDigit)};
  if (Operand.Text.empty() && Rest.consume_front("[")) {
    auto [Name, After] = Rest.split(']');
    Operand.Text = Name;
    Rest = After;
  }
  if (!Operand.Text.empty()) {
    if (Rest.consume_front("."))
      Operand.Selector = takeWord(Rest);
    return Operand;
  }
  // nvcc takes both `%%laneid` and `%laneid`.
  Rest.consume_front("%");
  std::string Name = takeWord(Rest);
  return {Name.empty() ? Lexeme::Kind::Symbol : Lexeme::Kind::Word, "%" + Name};
}

std::vector<Lexeme> lex(StringRef Rest) {
  std::vector<Lexeme> Lexemes;
  while (!(Rest = Rest.ltrim()).empty()) {
    if (Rest.consume_front("//")) {
      Rest = Rest.split('\n').second;
    } else if (Rest.consume_front("/*")) {
      Rest = Rest.split("*/").second;
    } else if (Rest.consume_front("\"")) {
      Rest = Rest.split('"').second;
    } else if (Rest.consume_front("%")) {
      Lexemes.push_back(takeEscape(Rest));
    } else if (llvm::isDigit(Rest.front())) {
      Lexemes.push_back({Lexeme::Kind::Number, takeNumber(Rest)});
    } else if (isWordCharacter(Rest.front())) {
      Lexemes.push_back({Lexeme::Kind::Word, takeWord(Rest)});
    } else {
      size_t Size = Rest.starts_with("<<") || Rest.starts_with(">>") ? 2 : 1;
      Lexemes.push_back({Lexeme::Kind::Symbol, Rest.take_front(Size).str()});
      Rest = Rest.drop_front(Size);
    }
  }
  return Lexemes;
}

} // namespace hipshift::ptx
