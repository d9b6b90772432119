//===- Lists.h - Braced initialisers ----------------------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_RECORDS_LISTS_H
#define HIPSHIFT_FACTS_RECORDS_LISTS_H

#include "Source/Edit.h"
#include <optional>

namespace hipshift {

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

} // namespace hipshift

#endif // HIPSHIFT_FACTS_RECORDS_LISTS_H
