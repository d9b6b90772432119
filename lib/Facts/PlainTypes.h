//===- PlainTypes.h - Types that tokens can tell ----------------*- C++ -*-===//
//
// Most tables and buffers are of numbers, pointers, or structs of those. Their
// declarations say so in plain words, which spares a parse.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_PLAINTYPES_H
#define HIPSHIFT_FACTS_PLAINTYPES_H

#include "Syntax/TranslationUnit.h"

namespace hipshift {

struct Scalar {
  enum class Kind { Signed, Unsigned, Floating, Pointer };

  Kind What;
  unsigned Bits; ///< Of the value; of the significand, if Floating.

  bool IsInVector = false; ///< It is a component of a `float4` or the like.

  /// Whether the constant \p N converts to this type without narrowing.
  bool holds(Integer N) const;
  bool operator==(const Scalar &) const = default;
};

/// The types of all that an object is made of, in any #if branch. A type from
/// a header that is missing has none, since a parse knows nothing of it either.
using Scalars = SmallVector<Scalar, 2>;

/// Answers only for types that have no constructor, base or template argument,
/// and that no macro spells.
class PlainTypes {
public:
  explicit PlainTypes(const TranslationUnit &Unit) : Unit(Unit) {}

  /// The type whose last token is \p Last.
  std::optional<Scalars> ofType(const Token &Last);
  /// The variable that is declared with the list at \p Brace, or with a list
  /// around that.
  std::optional<Scalars> ofInitialized(const Token &Brace);

private:
  std::optional<Scalars> ofName(StringRef Name);
  std::optional<Scalars> ofDeclaration(const Token &Name);
  std::optional<Scalars> ofRecord(const Token &Body);
  bool isMacro(const Token &T) const;
  bool mayHideDeclaration(StringRef Name) const;

  const TranslationUnit &Unit;
  llvm::DenseMap<StringRef, std::optional<Scalars>> ByName;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_PLAINTYPES_H
