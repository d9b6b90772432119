//===- VectorTypes.h - CUDA's vector types, by name -------------*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_VECTORTYPES_H
#define HIPSHIFT_RULEKIT_VECTORTYPES_H

#include "Mappings/VectorNames.h"
#include "Syntax/TranslationUnit.h"

namespace hipshift {

bool namesVectorType(const SyntaxFile &File);
bool namesVectorType(const TranslationUnit &Unit);

/// What the words of a type stand for once aliases are followed: "float2",
/// "unsigned int", "__half", "Matrix". There are several answers if a name is
/// defined in several ways.
SmallVector<std::string, 1> resolveType(const TranslationUnit &Unit,
                                        ArrayRef<StringRef> Words);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_VECTORTYPES_H
