//===- Intrinsics.h - CUDA's scalar device functions ------------*- C++ -*-===//
//
// The table lists those that HIP lacks or defines in another way. Any other
// function is the same in both, unless it has a rule of its own.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_MAPPINGS_INTRINSICS_H
#define HIPSHIFT_MAPPINGS_INTRINSICS_H

#include "Support/LLVM.h"
#include <optional>
#include <string>

namespace hipshift {

struct Intrinsic {
  enum class Kind {
    Missing,   ///< HIP lacks it, and a helper stands in.
    Renamed,   ///< HIP has an exact equivalent.
    Different, ///< HIP's differs, or lacks an overload, and a helper stands in.
    Unsupported, ///< AMD has nothing like it.
  };

  /// The calls in which a Different intrinsic needs its helper.
  enum Case : unsigned {
    Never = 0,
    Always = 1 << 0,
    OnHost = 1 << 1,
    OutOfRange = 1 << 2,
    // By the type of the operands, or of what they point to.
    Half = 1 << 3,
    BFloat16 = 1 << 4,
    FloatVector = 1 << 5,
    LongLong = 1 << 6,
    UShort = 1 << 7,
    UShort4 = 1 << 8,
  };

  Kind What;
  /// Separated by blanks. `a{b,c}` stands for `ab ac`.
  StringRef Names;
  /// The helper's support header, or for Renamed the HIP name.
  StringRef Target;
  /// How HIP's differs, or for Unsupported what to do.
  StringRef Note = "";
  unsigned When = Always;
};

const Intrinsic *findIntrinsic(StringRef CudaName);

/// The votes, matches, reductions and barriers of a warp. The table lacks them
/// and the shuffles, all of which have helpers in hipshift/warp.h.
ArrayRef<StringLiteral> warpCollectives();

/// The support header that has a helper for \p CudaName, or nothing.
StringRef helperHeader(StringRef CudaName);

/// "hipshift::vadd4" for "__vadd4".
std::string helperName(StringRef CudaName);

/// A sentence on what becomes of an intrinsic, or nothing if it is not listed.
std::optional<std::string> explainIntrinsic(StringRef CudaName);

} // namespace hipshift

#endif // HIPSHIFT_MAPPINGS_INTRINSICS_H
