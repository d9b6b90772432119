//===- MakeSyntax.h - The statements and words of a Makefile ----*- C++ -*-===//
//
// Reads GNU Make's syntax. Nothing is expanded, and all text is a slice of the
// input.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_BUILD_MAKESYNTAX_H
#define HIPSHIFT_BUILD_MAKESYNTAX_H

#include "Support/LLVM.h"
#include <optional>
#include <vector>

namespace hipshift {

struct MakeStatement {
  enum class Kind {
    Assignment, ///< Also one for a single target, and a `define`.
    Rule,
    Recipe,
    If,
    Else,
    EndIf,
    Other,
  };

  Kind What = Kind::Other;
  /// With its continuation lines, its comment and its line end.
  StringRef Lines;
  /// Without its indentation and its comment.
  StringRef Code;
  /// An assignment's value, a condition, or a rule's or recipe's commands.
  StringRef Value;
  StringRef Variable;
  StringRef Operator;
};

std::vector<MakeStatement> parseMakefile(StringRef Text);

/// Splits at blanks, except within quotes and references.
SmallVector<StringRef> splitMakeWords(StringRef Text);

/// A "$(NAME)", or a "$(NAME ARGUMENT,...)".
struct MakeReference {
  StringRef Spelling;
  StringRef Name;
  /// Empty unless it calls a function.
  SmallVector<StringRef, 3> Arguments;
};

/// The outermost references in \p Text.
SmallVector<MakeReference, 2> findMakeReferences(StringRef Text);

} // namespace hipshift

#endif // HIPSHIFT_BUILD_MAKESYNTAX_H
