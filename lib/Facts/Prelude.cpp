//===- Prelude.cpp - What stands in for the system's headers --------------===//

#include "Facts/Prelude.h"
#include "Support/EmbeddedFile.h"

namespace hipshift {

ArrayRef<EmbeddedFile> preludeFiles();

const SyntaxFile &prelude() {
  static const SyntaxFile File(SourceFile(
      "/<hipshift>/prelude.h", StringRef(preludeFiles().front().Text).str()));
  return File;
}

SmallVector<const SyntaxFile *> withPrelude(const TranslationUnit &Unit) {
  SmallVector<const SyntaxFile *> Files(Unit.files());
  Files.push_back(&prelude());
  return Files;
}

} // namespace hipshift
