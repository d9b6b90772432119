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

/// Whether the token at \p Open starts a list or a tuple. A subscript counts.
bool opensSequence(ArrayRef<PythonToken> Tokens, size_t Open);

/// What the commas separate between the bracket at \p Open and its partner. A
/// comprehension is one item.
SmallVector<ArrayRef<PythonToken>> splitItems(ArrayRef<PythonToken> Tokens,
                                              size_t Open);

/// The source text from the first of \p Tokens to the last.
inline StringRef spellingOf(ArrayRef<PythonToken> Tokens) {
  const char *Begin = Tokens.front().Spelling.begin();
  return {Begin, static_cast<size_t>(Tokens.back().Spelling.end() - Begin)};
}

} // namespace hipshift

#endif // HIPSHIFT_BUILD_PYTHONSYNTAX_H
