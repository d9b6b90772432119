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
  /// The edits for a HIP build. A condition's are applied as they are in both
  /// styles, so in portable style they must suit both vendors.
  Rewrite Changes;
  /// Set if a HIP build has no use for it.
  bool IsRemoved = false;
  /// Set if it is also harmless there, so portable style leaves it unguarded.
  bool IsHarmless = false;
  /// Set if no edit gives it a HIP form, so that the stand-in for nvcc must.
  bool NeedsNvcc = false;
  /// Whole lines that a HIP build runs first.
  std::string Prelude;
  /// Whole lines that every build runs first. They go above its comment.
  std::string Setup;

  bool isChanged() const {
    return IsRemoved || !Changes.empty() || !Prelude.empty();
  }
  /// Takes its HIP form back. Returns whether it has to do with CUDA.
  bool keepOriginal();
};

/// The variable by which the portable style selects HIP.
constexpr StringLiteral PortableOption = "USE_HIP";

/// The blocks that already choose between the vendors, which are left alone.
std::vector<Span> findPortedBlocks(ArrayRef<Statement> Statements);

/// Adds the errors among \p Found to \p Findings.
void keepErrors(ArrayRef<Finding> Found, std::vector<Finding> &Findings);

/// Replaces each statement with its HIP form.
void fixInPlace(ArrayRef<Statement> Statements, std::vector<Finding> &Findings);

/// The lines around the two forms of a statement, without line ends.
struct Branches {
  std::string If, IfNot, Else, EndIf;
  /// What the lines between them are indented by.
  StringRef Indentation;
};

/// Keeps each statement, and adds its HIP form under a condition.
void fixBothWays(ArrayRef<Statement> Statements, const Branches &Syntax,
                 std::vector<Finding> &Findings);

/// Reports the errors that remain in the HIP forms which an earlier
/// fixBothWays() added. \p Translate reads the statement of an index anew.
void recheckHipForms(ArrayRef<Statement> Statements, const Branches &Syntax,
                     llvm::function_ref<void(size_t, Statement &)> Translate,
                     std::vector<Finding> &Findings);

} // namespace hipshift

#endif // HIPSHIFT_BUILD_STATEMENTS_H
