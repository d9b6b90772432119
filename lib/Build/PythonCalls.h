//===- PythonCalls.h - The calls that build an extension --------*- C++ -*-===//

#ifndef HIPSHIFT_BUILD_PYTHONCALLS_H
#define HIPSHIFT_BUILD_PYTHONCALLS_H

#include "Build/PythonSyntax.h"

namespace hipshift {

/// A call of one of the builders in torch.utils.cpp_extension.
struct BuilderCall {
  enum class Kind { Extension, Load, LoadInline };

  Kind What;
  /// The index of its opening bracket.
  size_t Open;
  SmallVector<ArrayRef<PythonToken>> Arguments;

  /// The value of a parameter, given by name or by position. Empty if none is.
  ArrayRef<PythonToken> argument(StringRef Parameter) const;
};

/// Follows the names that the script gives to the builders.
std::vector<BuilderCall> findBuilderCalls(ArrayRef<PythonToken> Tokens);

/// Whether the token at \p Index is in an `import` or `from` statement.
inline bool isInImport(ArrayRef<PythonToken> Tokens, size_t Index) {
  const PythonToken &First = Tokens[Tokens[Index].Statement];
  return First.is("import") || First.is("from");
}

} // namespace hipshift

#endif // HIPSHIFT_BUILD_PYTHONCALLS_H
