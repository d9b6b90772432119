//===- Gpu.h - What differs between AMD's GPUs ------------------*- C++ -*-===//
//
// This folder has only headers, so that the simulator can read it too.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_TARGETS_GPU_H
#define HIPSHIFT_TARGETS_GPU_H

#include "llvm/ADT/StringRef.h"

namespace hipshift {

/// The 8-bit floats that the conversion instructions read and write.
enum class Fp8Format {
  None,
  Fnuz, ///< With no infinity and no negative zero, and a bias greater by one.
  Ocp,  ///< The Open Compute Project's, which are NVIDIA's too.
};

/// A generation of matrix instructions. Each MFMA set has the common shapes of
/// the one before it; each WMMA set has register layouts of its own.
enum class MatrixSet {
  None,
  Mfma908,
  Mfma90a,
  Mfma942,
  Mfma950,
  Wmma11,
  Wmma12,
  Wmma1250,
};

/// A processor as Clang names it, or a generic target that stands for several.
struct Gpu {
  llvm::StringRef Name; ///< As "gfx942", with no feature suffix.
  unsigned WavefrontSize;
  unsigned SharedMemoryBytes; ///< The most that one block can have.
  bool HasImages;             ///< Whether it has texture and surface hardware.
  Fp8Format Fp8;
  MatrixSet Matrix;
  bool HasXnack, HasSramEcc; ///< Whether a target id may name that feature.
  llvm::StringRef Generic;   ///< The generic target whose code it runs, if any.

  bool isGeneric() const { return Name.ends_with("-generic"); }
  /// Whether code that was compiled for \p Target runs on this GPU.
  bool runs(llvm::StringRef Target) const {
    return Target == Name || Target == Generic;
  }
};

} // namespace hipshift

#endif // HIPSHIFT_TARGETS_GPU_H
