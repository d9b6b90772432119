//===- Encoding.h - Bytes as characters, for reports ------------*- C++ -*-===//
//
// Text is UTF-8 if it can be read so, and otherwise Latin-1.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SOURCE_ENCODING_H
#define HIPSHIFT_SOURCE_ENCODING_H

#include "Source/SourceFile.h"

namespace hipshift {

/// \p Text in UTF-8.
std::string decodeText(StringRef Text);

/// Positions whose columns count UTF-16 code units, as SARIF's and editors' do.
class CharacterPositions {
public:
  Position at(const SourceFile &File, unsigned Offset);
  bool isUtf8(const SourceFile &File);

private:
  const SourceFile *Last = nullptr;
  bool LastIsUtf8 = false;
};

} // namespace hipshift

#endif // HIPSHIFT_SOURCE_ENCODING_H
