//===- CubCopy.h - A project's own copy of NVIDIA's CUB ---------*- C++ -*-===//

#ifndef HIPSHIFT_SYNTAX_CUBCOPY_H
#define HIPSHIFT_SYNTAX_CUBCOPY_H

#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"

namespace hipshift {

/// The folder of CUB's headers that holds \p Path, or nothing. Projects from
/// before CUDA 11 bring a copy, for which hipCUB stands in as for the
/// Toolkit's.
inline StringRef cubCopyAround(StringRef Path) {
  const size_t At = Path.rfind("/cub/");
  if (At == StringRef::npos)
    return {};
  const StringRef Folder = Path.take_front(At + strlen("/cub"));
  return llvm::sys::fs::exists(joinPath(Folder, "util_ptx.cuh")) ? Folder : "";
}

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_CUBCOPY_H
