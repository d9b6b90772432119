//===- PythonFlags.h - Lists of flags in Python -----------------*- C++ -*-===//

#ifndef HIPSHIFT_BUILD_PYTHONFLAGS_H
#define HIPSHIFT_BUILD_PYTHONFLAGS_H

#include "Build/PythonSyntax.h"
#include "Build/Rewrite.h"

namespace hipshift {

/// Translates the flags between the bracket at \p Open and its partner. Returns
/// whether the list holds flags or libraries at all.
bool translatePythonList(ArrayRef<PythonToken> Tokens, size_t Open,
                         Rewrite &Changes);

/// The source text from the first of \p Tokens to the last.
inline StringRef spellingOf(ArrayRef<PythonToken> Tokens) {
  const char *Begin = Tokens.front().Spelling.begin();
  return {Begin, static_cast<size_t>(Tokens.back().Spelling.end() - Begin)};
}

} // namespace hipshift

#endif // HIPSHIFT_BUILD_PYTHONFLAGS_H
