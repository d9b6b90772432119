//===- Layouts.h - Members that HIP places elsewhere ------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_RECORDS_LAYOUTS_H
#define HIPSHIFT_FACTS_RECORDS_LAYOUTS_H

#include "Source/Edit.h"

namespace hipshift {

/// At a member or a base class whose offset an attribute can keep.
struct MovedMember {
  static constexpr StringLiteral Label = "moved-member";
  enum class Cause {
    BasePadding, ///< It moves into the padding that ends a base class.
    Packing,     ///< Its packed struct does not pack it.
    HalfPair,    ///< A host compiler aligns `half2` less.
    VectorInC,   ///< A C compiler aligns vectors less.
  };

  Cause Why;
  /// The base class or the number to align it as.
  std::string Alignment;
  /// False for an instantiation that is recorded only as it is not safe.
  bool Moves;
  /// Whether the attribute can be written, and gives CUDA's offset.
  bool IsSafe;
  /// The file, as pathFrom gives it, in which a ReusedPadding mends it instead.
  std::string BaseFile;

  auto operator<=>(const MovedMember &) const = default;
  void fields(auto &Visit) {
    Visit("why", Why)("alignment", Alignment)("moves", Moves)(
        "is-safe", IsSafe)("base-file", BaseFile);
  }
};

/// At the `}` of a base class whose padding HIP lets a derived class use.
struct ReusedPadding {
  static constexpr StringLiteral Label = "reused-padding";

  uint64_t Alignment;

  auto operator<=>(const ReusedPadding &) const = default;
  void fields(auto &Visit) { Visit("alignment", Alignment); }
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_RECORDS_LAYOUTS_H
