//===- ConversionSpelling.h - How text names a conversion -------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_DETAIL_CONVERSIONSPELLING_H
#define HIPSHIFT_FACTS_DETAIL_CONVERSIONSPELLING_H

#include "Facts/Detail/Recorder.h"
#include "Facts/Records/Conversions.h"

namespace hipshift {

/// The innermost function on \p R's path, or null.
const clang::FunctionDecl *functionAround(const Recorder &R);

/// Records \p Found, with how the text around it can name \p To. \p R.Path ends
/// with the node that converts \p Operand.
void recordSpelled(const clang::Expr &Operand, clang::QualType To,
                   Conversion Found, Recorder &R);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_CONVERSIONSPELLING_H
