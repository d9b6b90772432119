//===- Lexer.h - Clang's raw lexer, with brackets paired --------*- C++ -*-===//

#ifndef HIPSHIFT_SYNTAX_LEXER_H
#define HIPSHIFT_SYNTAX_LEXER_H

#include "Core/Token.h"
#include "Source/SourceFile.h"
#include "llvm/Support/Allocator.h"

namespace hipshift {

struct LexedFile {
  static constexpr unsigned Padding = 4;

  std::vector<Token> Tokens;
  std::vector<Span> Comments;
  /// Holds the text of tokens that a line splice runs through.
  llvm::BumpPtrAllocator Spellings;
};

/// Lexes every branch and macro body. Any bytes at all give some tokens.
LexedFile lex(const SourceFile &File);

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_LEXER_H
