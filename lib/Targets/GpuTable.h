//===- GpuTable.h - Looking up a target -------------------------*- C++ -*-===//

#ifndef HIPSHIFT_TARGETS_GPUTABLE_H
#define HIPSHIFT_TARGETS_GPUTABLE_H

#include "Targets/Gpu.h"

namespace hipshift {

/// The processors from old to new, and then the generic targets.
inline constexpr Gpu Gpus[] = {
#define GPU(Name, Lanes, KiB, Images, Fp8, Matrix, Xnack, SramEcc, Generic)    \
  {Name,          Lanes,          (KiB) * 1024,                                \
   (Images) != 0, Fp8Format::Fp8, MatrixSet::Matrix,                           \
   (Xnack) != 0,  (SramEcc) != 0, Generic},
#include "Targets/Gpus.def"
};

/// Null if there is no such target.
inline const Gpu *findGpu(llvm::StringRef Name) {
  for (const Gpu &Row : Gpus)
    if (Row.Name == Name)
      return &Row;
  return nullptr;
}

} // namespace hipshift

#endif // HIPSHIFT_TARGETS_GPUTABLE_H
