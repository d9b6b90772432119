//===- SyntaxFile.h - All that tokens tell about one file -------*- C++ -*-===//

#ifndef HIPSHIFT_SYNTAX_SYNTAXFILE_H
#define HIPSHIFT_SYNTAX_SYNTAXFILE_H

#include "Syntax/Calls.h"
#include "Syntax/Directives.h"
#include "Syntax/Lexer.h"
#include "Syntax/Outline.h"
#include "Syntax/WordFilter.h"
#include "llvm/ADT/DenseMap.h"
#include <atomic>
#include <mutex>

namespace hipshift {

/// Lexes its text when first asked. Threads may share it.
class SyntaxFile {
public:
  using NameIndex = llvm::DenseMap<StringRef, SmallVector<const Token *, 2>>;

  explicit SyntaxFile(SourceFile File) : Source(std::move(File)) {}
  SyntaxFile(const SyntaxFile &) = delete;

  const SourceFile &source() const { return Source; }
  StringRef path() const { return Source.path(); }
  /// The bytes from the first of \p Tokens to the last, comments included.
  StringRef text(TokenRange Tokens) const {
    return Source.text(spanOf(Tokens));
  }

  TokenRange tokens() const { return reading().tokens(); }
  /// The tokens that start within \p Range.
  TokenRange tokensIn(Span Range) const;
  /// The first token that ends after \p Offset.
  const Token &tokenAt(unsigned Offset) const;
  ArrayRef<Span> comments() const { return reading().Lexed.Comments; }

  /// Every identifier, by spelling, in no particular order.
  const NameIndex &names() const { return reading().Names; }
  /// The identifiers spelled \p Name, in source order. A file that has none is
  /// usually not lexed for this, so it suits a search of the whole tree.
  ArrayRef<const Token *> uses(StringRef Name) const;

  const Directives &directives() const { return reading().Preprocessing; }
  const Outline &outline() const { return reading().Declarations; }
  ArrayRef<Launch> launches() const { return reading().Launches; }

  /// The directive that \p T is part of, or null.
  const Directive *directiveOf(const Token &T) const;
  /// The #define that \p T is part of, or null.
  const Macro *macroOf(const Token &T) const;
  /// The function whose head or body holds \p T, or null. Not a lambda.
  const Function *functionOf(const Token &T) const;
  /// The class or namespace whose `{` is \p Brace, or null.
  const Scope *scopeOpenedBy(const Token &Brace) const;
  /// The innermost #if branch around \p T, or null. An include guard is none.
  const Branch *branchOf(const Token &T) const;
  const Conditional &conditionalOf(const Branch &B) const {
    return directives().Conditionals[B.Conditional];
  }

  /// Whether \p A and \p B lie in different branches of one conditional.
  bool areAlternatives(const Token &A, const Token &B) const;

  Platform platformOf(const Token &T) const;
  /// Whether \p Range touches a `// hipshift: off` region.
  bool isFenced(Span Range) const;

  /// Frees the tokens until they are needed again. Nobody may be using them.
  void forgetTokens() const;

private:
  struct Reading {
    explicit Reading(const SourceFile &Source);
    TokenRange tokens() const {
      return TokenRange(Lexed.Tokens)
          .drop_front(LexedFile::Padding)
          .drop_back(LexedFile::Padding);
    }

    LexedFile Lexed;
    Directives Preprocessing;
    Outline Declarations;
    std::vector<Launch> Launches;
    NameIndex Names;
    std::vector<Span> Fences;
  };

  const Reading &reading() const {
    if (!IsRead.load(std::memory_order_acquire))
      read();
    return *Read;
  }
  void read() const;
  bool mayUse(StringRef Name) const;

  SourceFile Source;
  mutable std::mutex Lock;
  mutable std::atomic<bool> IsRead = false;
  mutable std::unique_ptr<Reading> Read;
  mutable std::optional<WordFilter> Words;
};

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_SYNTAXFILE_H
