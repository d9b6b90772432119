//===- VectorLists.h - Braces that initialise vectors -----------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_VECTORLISTS_H
#define HIPSHIFT_FACTS_VECTORLISTS_H

#include "Facts/Facts.h"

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
};

struct BracedList {
  const SyntaxFile *File;
  const Token *Open; ///< As spelled, which can be in a macro's body.
  const Token *Use;  ///< What leads to it in the unit's file.
  /// The vector that the braces belong to, or those that lack their own.
  std::vector<VectorInitializer> Vectors;
  bool HasElidedBraces = false;
  /// Whether its meaning depends on the use of a macro or template.
  bool IsGeneric = true;
  /// Whether the uses that were seen need different text.
  bool Varies = false;
};

/// Every list of the unit's file whose type is known, and those lists in the
/// headers' macros and templates that it applies to vectors.
std::vector<BracedList> findBracedLists(Facts &F,
                                        ArrayRef<const Token *> Sites);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_VECTORLISTS_H
