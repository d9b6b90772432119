//===- Parse.h - One run of Clang over a root -------------------*- C++ -*-===//
//
// The parse needs no SDK: a precompiled prelude stands in for every system
// header, a missing include is empty, and an error costs only the expression or
// declaration that it is in.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_DETAIL_PARSE_H
#define HIPSHIFT_FACTS_DETAIL_PARSE_H

#include "Facts/Detail/Inputs.h"
#include "Facts/Records/Operands.h"
#include "Syntax/TranslationUnit.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

namespace hipshift {

/// A range of one of the unit's files.
struct Place {
  const SyntaxFile *File;
  Span Range;

  TokenRange tokens() const { return File->tokensIn(Range); }
};

/// An error or a warning.
struct Complaint {
  unsigned Id;
  clang::SourceLocation Where;
  clang::SourceRange Range;
  /// The types that it names, and the last class or other declaration.
  SmallVector<clang::QualType, 2> Types;
  const clang::Decl *Subject = nullptr;
  /// What Clang was reading or instantiating.
  const clang::DeclContext *Within = nullptr;
  SmallString<0> Message;
};

struct ParseOptions {
  /// The branches to turn on.
  ArrayRef<BranchRef> On;
  /// Holds some of the file's leading headers, which are then not read again.
  const Preamble *Start = nullptr;
  /// Is filled in, so that other parses can start where this one ends.
  Preamble *Output = nullptr;
  llvm::function_ref<bool()> IsInterrupted;
};

/// Whether \p File is parsed without nvcc's macros.
bool isForHostCompiler(const SyntaxFile &File);

class Parse {
public:
  /// Prepares to read the unit's own file.
  Parse(const TranslationUnit &Unit, const ParseOptions &Options);
  ~Parse();

  /// Only follows the directives, which is enough for branchesEntered().
  void preprocess();
  /// Fails if Clang gave up, passed a limit, or was interrupted.
  Error run();

  const TranslationUnit &unit() const { return Unit; }
  clang::ASTContext &context() const;
  /// The project's top-level declarations, and what was instantiated from its
  /// templates.
  ArrayRef<clang::Decl *> declarations() const { return Declarations; }
  ArrayRef<Complaint> complaints() const { return Complaints; }
  /// Each branch that was not skipped, by index, with -1 for the file itself.
  std::vector<BranchRef> branchesEntered() const;
  bool hasEntered(const SyntaxFile &File) const;
  /// Whether \p Name occurs, written or pasted.
  bool hasSeen(StringRef Name) const;

  /// The project's file in which \p Where is expanded; null for the prelude.
  const SyntaxFile *fileAt(clang::SourceLocation Where) const;
  /// Where one token is spelled: in plain text, a macro's argument or a
  /// macro's body. Nothing for a pasted one.
  std::optional<Place> spelling(clang::SourceLocation Where) const;
  /// Where \p Range is written as a whole: as plain text, in a macro's
  /// argument, or as the use of a macro.
  std::optional<Place> written(clang::SourceRange Range) const;
  /// The plain text that expands to \p Range, and maybe to more.
  std::optional<Place> expansion(clang::SourceRange Range) const;

  /// Nothing for a type that is dependent or broken.
  std::optional<TypeFact> describe(clang::QualType Type) const;

private:
  class Compiler;

  /// One inclusion of a file.
  struct Visit {
    const SyntaxFile *File;
    std::vector<Span> Skipped;
  };

  const SyntaxFile *fileOf(clang::FileID Id) const;
  std::optional<Place> between(clang::SourceLocation First,
                               clang::SourceLocation Last) const;

  const TranslationUnit &Unit;
  ParseOptions Options;
  llvm::StringMap<const SyntaxFile *> ByPath;
  /// Null for what is not the project's.
  mutable llvm::DenseMap<clang::FileID, const SyntaxFile *> ById;
  llvm::DenseMap<clang::FileID, Visit> Visits;
  std::vector<clang::Decl *> Declarations;
  std::vector<Complaint> Complaints;
  std::unique_ptr<Compiler> Clang;
};

/// Whether \p D was made up from a name in the mappings, so that nothing but
/// its existence is true.
bool isPlaceholder(const clang::Decl &D);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_PARSE_H
