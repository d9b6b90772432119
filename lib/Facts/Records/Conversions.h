//===- Conversions.h - Numbers that change their type -----------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_RECORDS_CONVERSIONS_H
#define HIPSHIFT_FACTS_RECORDS_CONVERSIONS_H

#include "Facts/Records/Operands.h"

namespace hipshift {

/// At the operand of a conversion from floating point to an integer, to
/// bfloat16 from another type than float, or from bfloat16 to half. Also where
/// an integer is assigned to a half in code for both sides, since HIP has that
/// operator for the device only.
struct Conversion {
  static constexpr StringLiteral Label = "conversion";

  /// How the text can name the destination in every use of this place. Where
  /// the uses differ, the first form holds.
  enum class Form {
    CStyleCast,     ///< `Syntax` is `(T)`.
    StaticCast,     ///< `Syntax` is the keyword.
    FunctionalCast, ///< `Syntax` is the type.
    Implicit,       ///< `Type` is the destination.
    Assignment,     ///< `Syntax` is the left side, of `=` or `+=` and kin.
    Deduced,        ///< Nothing names it, but no overload competes for it.
    Unnamed,
  };

  Form How = Form::Unnamed;
  std::optional<Span> Syntax;
  std::string Type;
  TypeFact From, To;
  bool MayRunOnDevice = false;
  bool IsConstant = false;
  /// Every value but NaN is in range. For bfloat16: rounding to float first
  /// changes no result.
  bool Fits = false;
  bool MayBeNaN = true;
  /// The operand's type is dependent or unknown, but it has a floating term.
  bool IsInferred = false;

  auto operator<=>(const Conversion &) const = default;
  void fields(auto &Visit) {
    Visit("how", How)("syntax", Syntax)("type", Type)("from", From)("to", To);
    Visit("may-run-on-device", MayRunOnDevice)("is-constant", IsConstant);
    Visit("fits", Fits)("may-be-nan", MayBeNaN);
    Visit("is-inferred", IsInferred);
  }
};

/// At the name of an approximate function in device code, whose result is cut
/// to an integer.
struct CutResult {
  static constexpr StringLiteral Label = "cut-result";

  auto operator<=>(const CutResult &) const = default;
  void fields(auto & /*Visit*/) {}
};

/// At the bits of a `__half_raw` or a `__half2_raw`.
struct RawBits {
  static constexpr StringLiteral Label = "raw-bits";

  bool IsMember; ///< `pair.x`, rather than a value in braces.
  bool IsWhole;  ///< False if a macro gives more than these bits.

  auto operator<=>(const RawBits &) const = default;
  void fields(auto &Visit) {
    Visit("is-member", IsMember)("is-whole", IsWhole);
  }
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_RECORDS_CONVERSIONS_H
