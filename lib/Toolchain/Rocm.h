//===- Rocm.h - A ROCm release, and a Clang of its age ----------*- C++ -*-===//

#ifndef HIPSHIFT_TOOLCHAIN_ROCM_H
#define HIPSHIFT_TOOLCHAIN_ROCM_H

#include "Core/Target.h"

namespace hipshift {

/// The release of the ROCm in \p Root. Empty if its headers do not say.
llvm::VersionTuple releaseAt(StringRef Root);

/// The Clang that a release comes with. An older one cannot read its device
/// libraries.
unsigned clangOf(llvm::VersionTuple Release);

/// The one of \p Roots that is nearest to the release that \p For names, or the
/// first if it names none. Fails if all are of an older generation of HIP.
Expected<std::string> chooseRocm(ArrayRef<std::string> Roots,
                                 const Target &For);

/// The first Clang that suits the ROCm in \p Root and knows the GPUs of \p For,
/// or else the first that there is.
std::optional<std::string> chooseClang(StringRef Root, const Target &For);

} // namespace hipshift

#endif // HIPSHIFT_TOOLCHAIN_ROCM_H
