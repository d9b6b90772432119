//===- VectorTypes.h - CUDA's vector types, by name -------------*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_VECTORTYPES_H
#define HIPSHIFT_RULEKIT_VECTORTYPES_H

#include "Syntax/TranslationUnit.h"

namespace hipshift {

struct VectorType {
  StringRef Element; ///< As resolveType spells it: "unsigned int".
  unsigned Rank;
};

/// The components' names, in order.
constexpr StringLiteral Components = "xyzw";

/// Takes "float4", "uchar2" and so on.
std::optional<VectorType> parseVectorName(StringRef Name);

/// Whether \p Name is a vector type, or a library's complex type, which is one.
bool isVectorName(StringRef Name);
bool namesVectorType(const SyntaxFile &File);
bool namesVectorType(const TranslationUnit &Unit);

/// What the words of a type stand for once aliases are followed: "float2",
/// "unsigned int", "__half", "Matrix". There are several answers if a name is
/// defined in several ways.
SmallVector<std::string, 1> resolveType(const TranslationUnit &Unit,
                                        ArrayRef<StringRef> Words);

/// Whether an answer of resolveType is a built-in arithmetic type.
bool isArithmeticName(StringRef Type);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_VECTORTYPES_H
