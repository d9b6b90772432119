//===- PythonSyntax.h - The tokens of a Python file -------------*- C++ -*-===//

#ifndef HIPSHIFT_BUILD_PYTHONSYNTAX_H
#define HIPSHIFT_BUILD_PYTHONSYNTAX_H

#include "Support/LLVM.h"
#include <vector>

namespace hipshift {

struct PythonToken {
  enum class Kind { Name, String, Symbol };

  Kind What;
  /// A slice of the input. A symbol is one character.
  StringRef Spelling;
  /// The text between a string's quotes.
  StringRef Content;
  /// For an opening bracket, the index of its partner; else 0.
  size_t Closer = 0;
  /// The index of the first token of its statement.
  size_t Statement = 0;

  bool is(StringRef Text) const { return Spelling == Text; }
};

/// Leaves out comments and white space. Numbers count as names.
std::vector<PythonToken> lexPython(StringRef Text);

/// What the commas separate between the bracket at \p Open and its partner.
SmallVector<ArrayRef<PythonToken>> splitItems(ArrayRef<PythonToken> Tokens,
                                              size_t Open);

} // namespace hipshift

#endif // HIPSHIFT_BUILD_PYTHONSYNTAX_H
