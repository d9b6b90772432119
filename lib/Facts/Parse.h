//===- Parse.h - One run of Clang over a translation unit -------*- C++ -*-===//
//
// Internal to this library, since Clang's AST headers are slow to compile. The
// parse needs no SDK: a prelude stands in for every system header, a missing
// include is empty, and errors cost only the expressions that they are in.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_PARSE_H
#define HIPSHIFT_FACTS_PARSE_H

#include "Facts/Facts.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/Diagnostic.h"

namespace hipshift {

struct ParseInputs;

class Parse {
public:
  /// Parses \p Inputs, and indexes what lies in the unit's file.
  Parse(const TranslationUnit &Unit, const ParseInputs &Inputs);
  ~Parse();

  const TranslationUnit &unit() const { return Unit; }
  clang::ASTContext &context() const;

  bool enteredFile() const { return Entered; }
  /// Whether \p T, of the unit's file, was in an active branch.
  bool covers(const Token &T) const;

  // Of the unit's file, outermost first. Templates appear as they are written.
  ArrayRef<const clang::Expr *> expressions() const { return Expressions; }
  ArrayRef<const clang::Decl *> declarations() const { return Declarations; }
  /// Errors and warnings anywhere, instantiations included.
  ArrayRef<clang::StoredDiagnostic> diagnostics() const { return Diagnostics; }

  /// The outermost expression, implicit ones included, with exactly this range.
  /// Error recovery can drop an argument, so a position alone proves nothing.
  const clang::Expr *expressionAt(Span Range) const;
  /// Where \p Range is written in the unit's file: as plain text, a macro's
  /// argument, or the whole use of a macro.
  std::optional<Span> spanOf(clang::SourceRange Range) const;

  /// The project's file in which \p Where is expanded; null for the prelude.
  const SyntaxFile *fileAt(clang::SourceLocation Where) const;
  /// The tokens in fileAt that expand to \p Range.
  TokenRange tokensAt(clang::SourceRange Range) const;
  /// Whether \p D was made up from a name in the mappings, so that nothing but
  /// its existence is true.
  bool isPlaceholder(const clang::Decl &D) const;

  std::optional<TypeFact> describe(clang::QualType Type) const;

private:
  class Compiler;
  class Indexer;

  const TranslationUnit &Unit;
  std::vector<clang::StoredDiagnostic> Diagnostics;
  std::vector<Span> Skipped;
  bool Entered = false;
  llvm::DenseMap<clang::FileID, const SyntaxFile *> Files;
  std::unique_ptr<Compiler> Clang;
  std::vector<const clang::Expr *> Expressions;
  std::vector<const clang::Decl *> Declarations;
  llvm::DenseMap<unsigned, SmallVector<const clang::Expr *, 2>>
      ExpressionsByStart;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_PARSE_H
