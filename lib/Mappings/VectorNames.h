//===- VectorNames.h - The names of CUDA's vector types ---------*- C++ -*-===//

#ifndef HIPSHIFT_MAPPINGS_VECTORNAMES_H
#define HIPSHIFT_MAPPINGS_VECTORNAMES_H

#include "Support/LLVM.h"
#include <optional>

namespace hipshift {

struct VectorType {
  StringRef Element; ///< As resolveType spells it: "unsigned int".
  unsigned Rank;
};

/// The components' names, in order.
constexpr StringLiteral Components = "xyzw";

/// Takes "float4", "uchar2" and so on.
std::optional<VectorType> parseVectorName(StringRef Name);

/// Whether \p Name is a vector type, or a library's complex type, which is one.
bool isVectorName(StringRef Name);
/// "float2" for "cuComplex", and so on. Empty for any other name.
StringRef vectorOfComplex(StringRef Name);

/// Whether an answer of resolveType is a built-in arithmetic type.
bool isArithmeticName(StringRef Type);

} // namespace hipshift

#endif // HIPSHIFT_MAPPINGS_VECTORNAMES_H
