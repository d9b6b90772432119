//===- Lexer.h - The tokens of an assembly template -------------*- C++ -*-===//

#ifndef HIPSHIFT_PTX_LEXER_H
#define HIPSHIFT_PTX_LEXER_H

#include "Support/LLVM.h"
#include <string>
#include <vector>

namespace hipshift::ptx {

struct Lexeme {
  enum class Kind {
    Word,    ///< An opcode, directive, register or label, dots included.
    Number,  ///< Any literal that starts with a digit.
    Operand, ///< `%1` or `%[name]`. Text is `1` or `name`.
    Symbol,
  };
  Kind What;
  std::string Text;
  /// The `b0` of `%1.b0`.
  std::string Selector;

  bool is(StringRef Spelling) const {
    return What == Kind::Symbol && Text == Spelling;
  }
};

/// Drops comments and strings. Never fails.
std::vector<Lexeme> lex(StringRef Template);

} // namespace hipshift::ptx

#endif // HIPSHIFT_PTX_LEXER_H
