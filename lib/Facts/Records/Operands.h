//===- Operands.h - Types and values ----------------------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_RECORDS_OPERANDS_H
#define HIPSHIFT_FACTS_RECORDS_OPERANDS_H

#include "Source/Edit.h"
#include <optional>

namespace hipshift {

/// A type, without typedefs, references and qualifiers.
struct TypeFact {
  enum class Kind {
    Bool,
    Signed,
    Unsigned,
    Floating,
    Enum,
    Pointer,
    Record,
    Other
  };

  Kind What;
  unsigned Bits; ///< Of an arithmetic type, else 0.
  /// "unsigned int", "float4", "int *" (an array too), or "struct Own" for a
  /// class of the project's.
  std::string Name;

  bool isInteger() const { return What <= Kind::Unsigned; }
  bool isNumber() const { return What <= Kind::Enum; }
  auto operator<=>(const TypeFact &) const = default;
  void fields(auto &Visit) { Visit("what", What)("bits", Bits)("name", Name); }
};

/// Each part is absent unless it holds in every build.
struct OperandFact {
  std::optional<TypeFact> Type;
  std::optional<int64_t> Value; ///< Of an integer constant.

  auto operator<=>(const OperandFact &) const = default;
  void fields(auto &Visit) { Visit("type", Type)("value", Value); }
};

/// At the name of a call that may be CUDA's, the `{` of a dim3, a shift, the
/// `=` before braces, both tokens of `.warpSize`, and an overload's `operator`.
struct Operands {
  static constexpr StringLiteral Label = "operands";

  std::vector<OperandFact> Items;

  auto operator<=>(const Operands &) const = default;
  void fields(auto &Visit) { Visit("items", Items); }
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_RECORDS_OPERANDS_H
