//===- Encoding.cpp - Bytes as characters, for reports --------------------===//

#include "Source/Encoding.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

namespace hipshift {

std::string decodeText(StringRef Text) {
  if (llvm::json::isUTF8(Text))
    return Text.str();
  std::vector<llvm::UTF32> Characters(Text.bytes_begin(), Text.bytes_end());
  std::string Decoded;
  llvm::convertUTF32ToUTF8String(Characters, Decoded);
  return Decoded;
}

bool CharacterPositions::isUtf8(const SourceFile &File) {
  if (std::exchange(Last, &File) != &File)
    LastIsUtf8 = llvm::json::isUTF8(File.text());
  return LastIsUtf8;
}

Position CharacterPositions::at(const SourceFile &File, unsigned Offset) {
  Position At = File.position(Offset);
  if (SmallVector<llvm::UTF16> Units;
      isUtf8(File) &&
      llvm::convertUTF8ToUTF16String(
          File.text({File.lineAt(Offset).Begin, Offset}), Units))
    At.Column = Units.size() + 1;
  return At;
}

} // namespace hipshift
