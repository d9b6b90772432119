//===- Types.h - PTX's types, and their C++ names ---------------*- C++ -*-===//

#ifndef HIPSHIFT_PTX_TYPES_H
#define HIPSHIFT_PTX_TYPES_H

#include "Support/LLVM.h"

namespace hipshift::ptx {

struct Type {
  enum class Kind { Bits, Unsigned, Signed, Float, Predicate };
  StringLiteral Name;
  Kind What;
  unsigned Width;
  /// Empty if the support headers define a type called Name.
  StringLiteral Builtin;
  /// What a pair is made of.
  StringLiteral Element = "";

  bool isFloat() const { return What == Kind::Float; }
  bool isPredicate() const { return What == Kind::Predicate; }
  bool isInteger() const { return !isFloat() && !isPredicate(); }
  bool isSigned() const { return What == Kind::Signed; }
  bool isPair() const { return !Element.empty(); }
};

/// The type with this name, which has no leading dot, or null.
const Type *findType(StringRef Name);

inline const Type &type(StringRef Name) {
  const Type *Found = findType(Name);
  assert(Found && "not a PTX type");
  return *Found;
}

/// \p Width is 8, 16, 32 or 64.
const Type &integerType(unsigned Width, bool IsSigned = false);

} // namespace hipshift::ptx

#endif // HIPSHIFT_PTX_TYPES_H
