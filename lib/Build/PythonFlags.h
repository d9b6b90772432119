//===- PythonFlags.h - Lists of flags in Python -----------------*- C++ -*-===//

#ifndef HIPSHIFT_BUILD_PYTHONFLAGS_H
#define HIPSHIFT_BUILD_PYTHONFLAGS_H

#include "Build/PythonSyntax.h"
#include "Build/Rewrite.h"

namespace hipshift {

/// Translates the flags between the bracket at \p Open and its partner. Returns
/// whether the list holds flags or libraries at all. \p ForNvcc says that nvcc
/// gets it, whatever its name is.
bool translatePythonList(ArrayRef<PythonToken> Tokens, size_t Open,
                         Rewrite &Changes, bool ForNvcc = false);

/// Translates the flags in the string at \p Index, which is no item of a list.
/// Returns the index of the last token that they take up, if it holds any.
std::optional<size_t> translatePythonString(ArrayRef<PythonToken> Tokens,
                                            size_t Index, Rewrite &Changes,
                                            bool ForNvcc = false);

/// Whether \p Open starts a list, a tuple or the argument of `append`.
inline bool mayOpenFlags(ArrayRef<PythonToken> Tokens, size_t Open) {
  return opensSequence(Tokens, Open) ||
         (Tokens[Open].Closer && Open && Tokens[Open - 1].is("append"));
}

} // namespace hipshift

#endif // HIPSHIFT_BUILD_PYTHONFLAGS_H
