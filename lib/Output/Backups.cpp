//===- Backups.cpp - hipify-perl's .prehip files --------------------------===//

#include "Output/Backups.h"
#include "Support/AtomicWrite.h"
#include "llvm/Support/MemoryBuffer.h"

namespace hipshift {

namespace fs = llvm::sys::fs;

static bool areEqual(StringRef A, StringRef B) {
  auto First = llvm::MemoryBuffer::getFile(A),
       Second = llvm::MemoryBuffer::getFile(B);
  return First && Second && (*First)->getBuffer() == (*Second)->getBuffer();
}

Expected<std::string> startFromOriginal(StringRef Path) {
  std::string Original = (Path + ".prehip").str();
  if (!fs::exists(Original)) {
    if (Error Failure = copyAtomically(Path, Original))
      return Failure;
    return "";
  }
  if (areEqual(Path, Original))
    return "";

  std::string Displaced = (Path + ".posthip").str();
  for (unsigned Count = 2; fs::exists(Displaced); ++Count)
    Displaced = (Path + ".posthip" + Twine(Count)).str();
  // A link stays a link.
  SmallString<256> Real;
  if (std::error_code Failure = fs::real_path(Path, Real))
    return llvm::errorCodeToError(Failure);
  if (Error Failure = copyAtomically(Real, Displaced))
    return Failure;
  if (Error Failure = copyAtomically(Original, Real))
    return Failure;
  return Displaced;
}

bool dropIfRestored(StringRef Displaced, StringRef Path) {
  return areEqual(Displaced, Path) && !fs::remove(Displaced);
}

} // namespace hipshift
