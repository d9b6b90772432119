//===- Directives.h - Includes, macros and conditionals ---------*- C++ -*-===//

#ifndef HIPSHIFT_SYNTAX_DIRECTIVES_H
#define HIPSHIFT_SYNTAX_DIRECTIVES_H

#include "Core/Token.h"

namespace hipshift {

struct Directive {
  const Token *Name = nullptr; ///< `include`, `if`, ...
  TokenRange Arguments;

  const Token &hash() const { return Name->previous(); }
  /// The EndOfDirective token. It lies after any trailing comment.
  const Token &end() const { return *Arguments.end(); }
  Span span() const { return {hash().Range.Begin, end().Range.End}; }
};

/// An #include of a name that is spelled out.
struct Include : Directive {
  const Token &header() const { return Arguments.front(); }
  StringRef path() const { return header().Text.drop_front().drop_back(); }
  bool isAngled() const { return header().Text.starts_with("<"); }
};

struct Macro {
  const Token *Name;
  bool IsFunctionLike;
  TokenRange Parameters; ///< Between the parentheses.
  TokenRange Body;

  bool hasParameter(StringRef Text) const {
    return Text == "__VA_ARGS__" || mentions(Parameters, Text);
  }
};

/// Who compiles a piece of code, going by tests of HIP's macros around it.
enum class Platform : uint8_t { Both, AmdOnly, NvidiaOnly };

/// One arm of a conditional, opened by #if, #ifdef, #ifndef, #elif or #else.
struct Branch : Directive {
  Span Body;
  int Conditional = -1; ///< Index into Directives::Conditionals.
  int Parent = -1;      ///< Index of the branch around the conditional.
  Platform For = Platform::Both;
  /// False only for an include guard around the whole file.
  bool IsOptional = true;
};

struct Conditional {
  SmallVector<int, 2> Branches; ///< Indices into Directives::Branches.
  Directive End;                ///< The #endif; it has no Name if missing.
  /// Whether some branch tests a HIP macro: the author has thought of AMD.
  bool KnowsHip = false;
};

/// Each list is in source order.
struct Directives {
  std::vector<Directive> All;
  std::vector<Include> Includes;
  std::vector<Macro> Macros;
  std::vector<Branch> Branches;
  std::vector<Conditional> Conditionals;
  /// The first #else, #endif or #if that has no counterpart.
  const Token *Unbalanced = nullptr;
};

/// Also sets each token's Branch. A conditional's own directives belong to the
/// branch around it.
Directives parseDirectives(llvm::MutableArrayRef<Token> Tokens);

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_DIRECTIVES_H
