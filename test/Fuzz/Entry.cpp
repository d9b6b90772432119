//===- Entry.cpp - libFuzzer's way into a target --------------------------===//

#include "Fuzz.h"
#include "Source/SourceFile.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Bytes, size_t Size) {
  llvm::StringRef Text(Bytes, Size);
  if (!llvm::errorToBool(hipshift::SourceFile::checkIsText(Text)))
    hipshift::fuzz(Text);
  return 0;
}
