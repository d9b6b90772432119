//===- ToolkitCopy.h - A project's copy of a Toolkit header -----*- C++ -*-===//

#ifndef HIPSHIFT_SYNTAX_TOOLKITCOPY_H
#define HIPSHIFT_SYNTAX_TOOLKITCOPY_H

#include "Support/LLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace hipshift {

/// The Toolkit's name for the header that the file at \p Path is a copy of, or
/// nothing. HIP's header stands in for a copy as for the original.
inline StringRef
copiedToolkitHeader(StringRef Path,
                    llvm::function_ref<bool(StringRef)> IsToolkitHeader) {
  const size_t Crt = Path.rfind("/crt/");
  const StringRef Name = Crt == StringRef::npos
                             ? llvm::sys::path::filename(Path)
                             : Path.drop_front(Crt + 1);
  // NVTX needs no CUDA, so a copy works on AMD.
  if (Name.empty() || Name.starts_with("nvToolsExt") || !IsToolkitHeader(Name))
    return {};
  const auto File = llvm::MemoryBuffer::getFile(Path);
  const StringRef Text = File ? (*File)->getBuffer() : "";
  // Projects' own headers have the other guards too, as __MATH_FUNCTIONS_H__.
  const bool HasGuard =
      (Name.starts_with("cuda_fp") || Name.starts_with("cuda_bf")) &&
      Text.contains("#define __" + Name.split('.').first.upper() + "_H");
  return HasGuard || Text.take_front(512).contains("NOTICE TO LICENSEE") ? Name
                                                                         : "";
}

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_TOOLKITCOPY_H
