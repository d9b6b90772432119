//===- Token.h - Tokens of an unpreprocessed file ---------------*- C++ -*-===//

#ifndef HIPSHIFT_CORE_TOKEN_H
#define HIPSHIFT_CORE_TOKEN_H

#include "Source/Edit.h"

namespace hipshift {

/// A file's tokens lie in one array, padded at both ends, so a rule may look
/// up to four tokens either way without checking: `T.next().is("(")`.
struct Token {
  enum class Kind : uint8_t {
    Identifier, ///< Keywords too.
    Number,
    String, ///< With its prefix and quotes.
    Character,
    Punctuation,
    HeaderName,     ///< `<a/b.h>` or `"a/b.h"`, where a header is named.
    EndOfDirective, ///< Empty; ends every directive.
    EndOfFile,      ///< Empty; the padding.
  };

  StringRef Text; ///< Without line splices.
  Span Range;
  Kind What = Kind::EndOfFile;
  bool InDirective = false;
  int ToPartner = 0;
  int ToEnclosing = 0;
  int Branch = -1; ///< See SyntaxFile::branchOf.

  bool is(StringRef Spelling) const { return Text == Spelling; }
  bool isOneOf(std::initializer_list<StringRef> Spellings) const {
    return llvm::is_contained(Spellings, Text);
  }
  bool isIdentifier() const { return What == Kind::Identifier; }
  /// The end of a directive or of the file.
  bool isEnd() const { return What >= Kind::EndOfDirective; }
  bool isOpening() const { return ToPartner > 0; }

  const Token &next(int Count = 1) const { return this[Count]; }
  const Token &previous(int Count = 1) const { return this[-Count]; }
  /// The other half of a pair of (), [] or {}, or null.
  const Token *partner() const {
    return ToPartner ? this + ToPartner : nullptr;
  }
  /// The innermost bracket that is open here, or null. A directive's brackets
  /// and those of the code around it are separate.
  const Token *enclosing() const {
    return ToEnclosing ? this + ToEnclosing : nullptr;
  }
  /// The next token, or the one after the whole group if this opens one.
  const Token &afterGroup() const { return next(std::max(ToPartner, 0) + 1); }
};

using TokenRange = ArrayRef<Token>;

/// From \p First up to and including \p Last.
inline TokenRange tokensFrom(const Token &First, const Token &Last) {
  return {&First, &Last + 1};
}

/// The tokens between an opening bracket and its partner, if it has one.
inline TokenRange contentsOf(const Token &Opening) {
  return {&Opening + 1, &Opening + std::max(Opening.ToPartner, 1)};
}

inline Span spanOf(TokenRange Tokens) {
  if (Tokens.empty())
    return {};
  return {Tokens.front().Range.Begin, Tokens.back().Range.End};
}

/// Whether \p T is one of the tokens of \p Tokens.
inline bool holds(TokenRange Tokens, const Token &T) {
  return std::less_equal<>()(Tokens.begin(), &T) &&
         std::less<>()(&T, Tokens.end());
}

/// Whether any of \p Tokens is spelled \p Text.
inline bool mentions(TokenRange Tokens, StringRef Text) {
  return llvm::any_of(Tokens, [&](const Token &T) { return T.is(Text); });
}

} // namespace hipshift

#endif // HIPSHIFT_CORE_TOKEN_H
