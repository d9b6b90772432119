//===- Stamp.h - Telling our support files from edited ones -----*- C++ -*-===//
//
// A support file ends with a line that holds the digest of the text above it.
// Whatever follows that line is the user's.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_HEADERS_STAMP_H
#define HIPSHIFT_HEADERS_STAMP_H

#include "Support/EmbeddedFile.h"
#include "Support/LLVM.h"

namespace hipshift {

/// What belongs at the place of \p File in the folder \p Root: its stamped
/// text, with the user's additions. Nothing if what is there can stay. Fails if
/// that would lose what hipshift did not write.
Expected<std::optional<std::string>> updatedText(const EmbeddedFile &File,
                                                 StringRef Root);

inline bool isUpToDate(const EmbeddedFile &File, StringRef Root) {
  const auto Text = llvm::expectedToOptional(updatedText(File, Root));
  return Text && !*Text;
}

/// \p File as it is written into a tree.
std::string stamped(const EmbeddedFile &File);

/// Whether \p Text is some version of a support file, as hipshift wrote it.
bool isUnedited(StringRef Text);

} // namespace hipshift

#endif // HIPSHIFT_HEADERS_STAMP_H
