//===- Handles.h - Handles that are used as integers ------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_RECORDS_HANDLES_H
#define HIPSHIFT_FACTS_RECORDS_HANDLES_H

#include "Source/Edit.h"
#include <optional>

namespace hipshift {

/// At an expression that mixes integers with a handle: a type such as
/// CUdeviceptr, which is an integer in CUDA and a pointer on AMD.
struct HandleUse {
  static constexpr StringLiteral Label = "handle";
  enum class Kind {
    NamedCast, ///< A `static_cast` or the like to a handle, which AMD rejects.
    ToHandle,  ///< An integer that must become a handle.
    Update,    ///< `handle += n`.
    ToInteger, ///< A handle that must become an integer.
    Stuck,     ///< One of these, where no edit can make it.
    Narrow,    ///< A plan that is kept in an integer too small for a pointer.
  };

  Kind What;
  std::string Handle; ///< The type's name.
  /// Whether a cast would apply to only a part of it, or of an update's `n`.
  bool NeedsParentheses = false;
  std::optional<Span> Operator; ///< Of an update.

  auto operator<=>(const HandleUse &) const = default;
  void fields(auto &Visit) {
    Visit("what", What)("handle", Handle)(
        "needs-parentheses", NeedsParentheses)("operator", Operator);
  }
};

/// The names of the handle types, as either vendor spells them.
ArrayRef<StringLiteral> handleNames();

/// Whether \p Handle is cuFFT's, which is an `int`. The others have 64 bits.
inline bool isPlan(StringRef Handle) { return Handle.ends_with("fftHandle"); }

} // namespace hipshift

#endif // HIPSHIFT_FACTS_RECORDS_HANDLES_H
