//===- VectorRecords.h - CUDA's vector types, in the AST --------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_DETAIL_VECTORRECORDS_H
#define HIPSHIFT_FACTS_DETAIL_VECTORRECORDS_H

#include "Facts/Detail/Parse.h"
#include "Mappings/VectorNames.h"

namespace hipshift {

/// The struct behind `float4` and its kin, or null for any other type.
inline const clang::RecordDecl *vectorRecord(const Parse &P,
                                             clang::QualType Type) {
  const clang::RecordDecl *Record =
      Type.isNull() ? nullptr : Type.getNonReferenceType()->getAsRecordDecl();
  return Record && Record->getIdentifier() &&
                 !P.fileAt(Record->getLocation()) &&
                 parseVectorName(Record->getName())
             ? Record
             : nullptr;
}

inline unsigned rankOf(const clang::RecordDecl &Vector) {
  return Vector.getName().back() - '0';
}

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_VECTORRECORDS_H
