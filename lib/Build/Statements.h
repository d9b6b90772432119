//===- Statements.h - From translated statements to fixes -------*- C++ -*-===//
//
// CMake and Make both have one statement to a line, and blocks under
// conditions. What a translator found for each statement becomes fixes here.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_BUILD_STATEMENTS_H
#define HIPSHIFT_BUILD_STATEMENTS_H

#include "Build/Rewrite.h"

namespace hipshift {

struct Statement {
  enum class Role { Plain, If, Else, EndIf };

  Role What;
  /// Whole lines.
  Span Lines;
  /// Of an `if` or an `else if`.
  StringRef Condition;
  /// How it reads in a HIP build. A condition must suit the style already.
  Rewrite Changes;
  /// Set if a HIP build has no use for it.
  bool IsRemoved = false;
  /// Set if it would also do that build no harm, so both vendors can share it.
  bool IsHarmless = false;
  /// Whole lines that a HIP build runs first.
  std::string Prelude;
  /// Whole lines that every build runs first. They go above its comment.
  std::string Setup;

  bool isChanged() const {
    return IsRemoved || !Changes.empty() || !Prelude.empty();
  }
};

/// The variable by which the portable style selects HIP.
constexpr StringLiteral PortableOption = "USE_HIP";

/// The blocks that already choose between the vendors, which are left alone.
std::vector<Span> findPortedBlocks(ArrayRef<Statement> Statements);

/// Makes each statement read as in a HIP build.
void fixInPlace(ArrayRef<Statement> Statements, std::vector<Finding> &Findings);

/// The lines around the two readings of a statement, without line ends.
struct Branches {
  std::string If, IfNot, Else, EndIf;
  /// What the lines between them are indented by.
  StringRef Indentation;
};

/// Keeps each statement, and adds its HIP reading under a condition.
void fixBothWays(ArrayRef<Statement> Statements, const Branches &Syntax,
                 std::vector<Finding> &Findings);

} // namespace hipshift

#endif // HIPSHIFT_BUILD_STATEMENTS_H
