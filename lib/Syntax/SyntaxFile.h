//===- SyntaxFile.h - All that tokens tell about one file -------*- C++ -*-===//

#ifndef HIPSHIFT_SYNTAX_SYNTAXFILE_H
#define HIPSHIFT_SYNTAX_SYNTAXFILE_H

#include "Syntax/Calls.h"
#include "Syntax/Directives.h"
#include "Syntax/Lexer.h"
#include "Syntax/Outline.h"
#include "llvm/ADT/DenseMap.h"

namespace hipshift {

/// Never changes once built, so threads may share it.
class SyntaxFile {
public:
  using NameIndex = llvm::DenseMap<StringRef, SmallVector<const Token *, 2>>;

  explicit SyntaxFile(SourceFile File);
  SyntaxFile(const SyntaxFile &) = delete;

  const SourceFile &source() const { return Source; }
  StringRef path() const { return Source.path(); }
  /// The bytes from the first of \p Tokens to the last, comments included.
  StringRef text(TokenRange Tokens) const {
    return Source.text(spanOf(Tokens));
  }

  TokenRange tokens() const;
  /// The tokens that start within \p Range.
  TokenRange tokensIn(Span Range) const;
  /// The first token that ends after \p Offset.
  const Token &tokenAt(unsigned Offset) const;
  ArrayRef<Span> comments() const { return Lexed.Comments; }

  /// Every identifier, by spelling, in no particular order.
  const NameIndex &names() const { return Names; }
  ArrayRef<const Token *> uses(StringRef Name) const;

  const Directives &directives() const { return Preprocessing; }
  const Outline &outline() const { return Declarations; }
  ArrayRef<Launch> launches() const { return Launches; }

  /// The directive that \p T is part of, or null.
  const Directive *directiveOf(const Token &T) const;
  /// The #define that \p T is part of, or null.
  const Macro *macroOf(const Token &T) const;
  /// The function whose head or body holds \p T, or null. Not a lambda.
  const Function *functionOf(const Token &T) const;
  /// The innermost #if branch around \p T, or null. An include guard is none.
  const Branch *branchOf(const Token &T) const;
  const Conditional &conditionalOf(const Branch &B) const {
    return Preprocessing.Conditionals[B.Conditional];
  }

  Audience audienceOf(const Token &T) const;
  /// Whether \p Range touches a `// hipshift: off` region.
  bool isFenced(Span Range) const;

private:
  SourceFile Source;
  LexedFile Lexed;
  Directives Preprocessing;
  Outline Declarations;
  std::vector<Launch> Launches;
  NameIndex Names;
  std::vector<Span> Fences;
};

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_SYNTAXFILE_H
