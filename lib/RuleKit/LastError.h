//===- LastError.h - Who reads the runtime's last error ---------*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_LASTERROR_H
#define HIPSHIFT_RULEKIT_LASTERROR_H

#include "Syntax/SyntaxFile.h"

namespace hipshift {

/// The two functions, and the ends that a macro pastes to `cuda`.
constexpr StringLiteral LastErrorReaders[] = {
    "cudaGetLastError", "cudaPeekAtLastError", "GetLastError",
    "PeekAtLastError"};

inline bool isLastErrorRead(const Token &T) {
  // Windows has a GetLastError of its own.
  return llvm::is_contained(LastErrorReaders, T.Text) &&
         (T.Text.starts_with("cuda") || !T.next().is("("));
}

/// A read in \p File, or null.
inline const Token *findLastErrorRead(const SyntaxFile *File) {
  for (const StringRef Name : LastErrorReaders)
    for (const Token *Use : File->uses(Name))
      if (isLastErrorRead(*Use))
        return Use;
  return nullptr;
}

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_LASTERROR_H
