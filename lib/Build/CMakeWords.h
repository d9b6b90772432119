//===- CMakeWords.h - The flags within a command's arguments ----*- C++ -*-===//
//
// One argument can hold many flags, and one generator expression many
// arguments, so flags are found apart from the grammar.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_BUILD_CMAKEWORDS_H
#define HIPSHIFT_BUILD_CMAKEWORDS_H

#include "Build/CMakeSyntax.h"

namespace hipshift {

struct CMakeWord {
  StringRef Text;
  const CMakeArgument *Argument;
};

/// Words that stand under the same conditions.
struct CMakeWordRun {
  SmallVector<CMakeWord> Words;
  /// Whether a generator expression limits them to CUDA.
  bool IsForCuda = false;

  SmallVector<StringRef> texts() const;
};

std::vector<CMakeWordRun> splitCMakeWords(ArrayRef<CMakeArgument> Arguments);

/// What a `set`, `list`, `string` or `find_*` writes to.
struct CMakeAssignment {
  StringRef Variable; ///< Empty for any other command.
  /// Without a cache entry's type and description.
  ArrayRef<CMakeArgument> Values;
};

CMakeAssignment assignmentOf(const CMakeCommand &Command);

} // namespace hipshift

#endif // HIPSHIFT_BUILD_CMAKEWORDS_H
