//===- VectorRecords.h - CUDA's vector types, in the AST --------*- C++ -*-===//
//
// Internal to this library, as Parse.h is.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_VECTORRECORDS_H
#define HIPSHIFT_FACTS_VECTORRECORDS_H

#include "Facts/Parse.h"

namespace hipshift {

/// The struct behind `float4` and its kin, or null for any other type.
inline const clang::RecordDecl *vectorRecord(const Parse &P,
                                             clang::QualType Type) {
  const clang::RecordDecl *Record =
      Type.isNull() ? nullptr : Type.getNonReferenceType()->getAsRecordDecl();
  if (!Record || !Record->getIdentifier() || Record->field_empty() ||
      P.fileAt(Record->getLocation()))
    return nullptr;
  StringRef Name = Record->getName();
  bool IsVector = Name != "dim3" && Name.back() >= '1' && Name.back() <= '4' &&
                  Record->field_begin()->getType()->isBuiltinType() &&
                  Record->field_begin()->getName() == "x";
  return IsVector ? Record : nullptr;
}

inline unsigned rankOf(const clang::RecordDecl &Vector) {
  return Vector.getName().back() - '0';
}

} // namespace hipshift

#endif // HIPSHIFT_FACTS_VECTORRECORDS_H
