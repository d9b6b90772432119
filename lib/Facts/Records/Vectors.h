//===- Vectors.h - Uses of vectors and dim3 ---------------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_RECORDS_VECTORS_H
#define HIPSHIFT_FACTS_RECORDS_VECTORS_H

#include "Source/Edit.h"
#include <optional>

namespace hipshift {

/// At a value that is converted between dim3 and uint3, or at the use of the
/// macro that hides it.
struct Dim3Use {
  static constexpr StringLiteral Label = "dim3";
  enum class Kind {
    ToDim3,  ///< A uint3 is converted.
    ToUint3, ///< A dim3 is converted.
    Deduced, ///< `auto` or a template takes its type from this dim3.
  };

  Kind What;
  bool IsInMacro;

  auto operator<=>(const Dim3Use &) const = default;
  void fields(auto &Visit) { Visit("what", What)("is-in-macro", IsInMacro); }
};

/// At the `[` of a structured binding.
struct Binding {
  static constexpr StringLiteral Label = "binding";

  bool IsOfVector;

  auto operator<=>(const Binding &) const = default;
  void fields(auto &Visit) { Visit("is-of-vector", IsOfVector); }
};

/// At the first member that moves its struct's layout if vectors of 32 bytes
/// align to 32.
struct ShiftedLayout {
  static constexpr StringLiteral Label = "layout";

  uint64_t CudaBytes;
  uint64_t HipBytes;

  auto operator<=>(const ShiftedLayout &) const = default;
  void fields(auto &Visit) {
    Visit("cuda-bytes", CudaBytes)("hip-bytes", HipBytes);
  }
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_RECORDS_VECTORS_H
