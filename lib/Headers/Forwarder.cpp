//===- Forwarder.cpp - Headers that stand for support headers -------------===//

#include "Headers/Forwarder.h"
#include "Source/SourceFile.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace hipshift {

constexpr StringLiteral Title = "// A source that has a symbolic link finds "
                                "hipshift's header through this.";

std::string forwarderText(StringRef Path, StringRef Target) {
  return (Title + "\n#include \"" +
          relativePath(Target, llvm::sys::path::parent_path(Path)) + "\"\n")
      .str();
}

bool isForwarder(StringRef Path) {
  if (!llvm::sys::fs::is_regular_file(Path))
    return false;
  const std::optional<SourceFile> File =
      llvm::expectedToOptional(SourceFile::read(Path));
  return File && File->text().contains(Title);
}

} // namespace hipshift
