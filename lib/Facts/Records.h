//===- Records.h - The kinds of fact that a parse records -------*- C++ -*-===//
//
// Each is plain data, stored under a range of a file's text. `fields` lists the
// members for the cache, for --dump-facts, and for moving spans past edits.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_RECORDS_H
#define HIPSHIFT_FACTS_RECORDS_H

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

/// At a name that both CUDA and the project could declare.
struct NameUse {
  static constexpr StringLiteral Label = "name";

  bool IsProjects;

  auto operator<=>(const NameUse &) const = default;
  void fields(auto &Visit) { Visit("is-projects", IsProjects); }
};

/// At the name of an intrinsic whose result has the other signedness in HIP.
struct SignUse {
  static constexpr StringLiteral Label = "sign";

  bool CanShow; ///< Whether the code around could tell.

  auto operator<=>(const SignUse &) const = default;
  void fields(auto &Visit) { Visit("can-show", CanShow); }
};

/// A vector that is initialised component by component.
struct VectorInitializer {
  std::string Type;
  unsigned Rank;
  unsigned Given; ///< How many components have a value.
  /// The values, if they have no braces of their own and are plain text.
  std::optional<Span> Values;
  /// Whether the braces of an array or struct around it are left out too.
  bool IsInElidedList = false;

  auto operator<=>(const VectorInitializer &) const = default;
  void fields(auto &Visit) {
    Visit("type", Type)("rank", Rank)("given", Given)("values", Values)(
        "is-in-elided-list", IsInElidedList);
  }
};

/// At the opening bracket of an initialiser that is not empty.
struct BracedList {
  static constexpr StringLiteral Label = "list";

  std::string Type; ///< As TypeFact names it; empty for a dependent class.
  /// The vector that the braces belong to, or those that lack their own.
  std::vector<VectorInitializer> Vectors;
  bool HasElidedBraces = false;

  auto operator<=>(const BracedList &) const = default;
  void fields(auto &Visit) {
    Visit("type", Type)("vectors", Vectors)("has-elided-braces",
                                            HasElidedBraces);
  }
};

/// At the `{` of `: Base{...}`, which tokens cannot tell from a member's.
struct BaseInitializer {
  static constexpr StringLiteral Label = "base";

  auto operator<=>(const BaseInitializer &) const = default;
  void fields(auto & /*Visit*/) {}
};

/// At a value that braces narrow. In a macro's body, at its first token.
struct Narrowing {
  static constexpr StringLiteral Label = "narrowing";

  std::string Type; ///< The target, as a cast can spell it.

  auto operator<=>(const Narrowing &) const = default;
  void fields(auto &Visit) { Visit("type", Type); }
};

/// At the start of a root: braces in one of its headers that Clang rejects or
/// that leave a vector short. It matters if that header is not translated.
struct HeaderList {
  static constexpr StringLiteral Label = "header-list";

  std::string Path; ///< As pathFrom gives it.
  unsigned Line;
  std::string Vector; ///< Empty if the braces narrow.

  auto operator<=>(const HeaderList &) const = default;
  void fields(auto &Visit) {
    Visit("path", Path)("line", Line)("vector", Vector);
  }
};

/// At a dependent name that lacks its `typename` or `template`.
struct MissingKeyword {
  static constexpr StringLiteral Label = "missing-keyword";

  std::string Keyword;

  auto operator<=>(const MissingKeyword &) const = default;
  void fields(auto &Visit) { Visit("keyword", Keyword); }
};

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

/// At the name of a `__shared__` variable whose construction or destruction
/// does something.
struct SharedObject {
  static constexpr StringLiteral Label = "shared-object";

  auto operator<=>(const SharedObject &) const = default;
  void fields(auto & /*Visit*/) {}
};

/// At the name of a call that is passed a kernel as its first argument.
struct KernelUse {
  static constexpr StringLiteral Label = "kernel";

  uint64_t SharedBytes; ///< Of the `__shared__` variables in its body.

  auto operator<=>(const KernelUse &) const = default;
  void fields(auto &Visit) { Visit("shared-bytes", SharedBytes); }
};

/// At the `[` of a structured binding.
struct Binding {
  static constexpr StringLiteral Label = "binding";

  bool IsOfVector;

  auto operator<=>(const Binding &) const = default;
  void fields(auto &Visit) { Visit("is-of-vector", IsOfVector); }
};

/// At the `x` of a vector's `v.x` in a constant expression.
struct ConstantComponent {
  static constexpr StringLiteral Label = "constant-component";

  auto operator<=>(const ConstantComponent &) const = default;
  void fields(auto & /*Visit*/) {}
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

/// At the symbol of an operator that the root overloads. At the overload's
/// `operator` if it has a use that is not plain text of the root.
struct OperatorUse {
  static constexpr StringLiteral Label = "operator";

  /// The `operator` of the root's function that it calls, if it calls one.
  std::optional<Span> Keyword;
  std::vector<Span> Operands;
  bool IsDependent = false;

  auto operator<=>(const OperatorUse &) const = default;
  void fields(auto &Visit) {
    Visit("keyword", Keyword)("operands", Operands)("is-dependent",
                                                    IsDependent);
  }
};

/// At the start of a file whose own parse failed.
struct ParseFailure {
  static constexpr StringLiteral Label = "failure";

  std::string Reason;

  auto operator<=>(const ParseFailure &) const = default;
  void fields(auto &Visit) { Visit("reason", Reason); }
};

/// The names of the handle types, as either vendor spells them.
ArrayRef<StringLiteral> handleNames();

} // namespace hipshift

#endif // HIPSHIFT_FACTS_RECORDS_H
