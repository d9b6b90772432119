//===- EmbeddedFile.h - Data files compiled into the program ----*- C++ -*-===//
//
// Mappings, support headers and the prelude are kept as plain files and built
// in by CMake's hipshift_embed, so that the translator is a single file.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SUPPORT_EMBEDDEDFILE_H
#define HIPSHIFT_SUPPORT_EMBEDDEDFILE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace hipshift {

struct EmbeddedFile {
  llvm::StringRef Name;
  llvm::StringRef Text; ///< Followed by a NUL byte.
};

} // namespace hipshift

#endif // HIPSHIFT_SUPPORT_EMBEDDEDFILE_H
