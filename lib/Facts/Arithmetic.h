//===- Arithmetic.h - How values are compared and converted -----*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_ARITHMETIC_H
#define HIPSHIFT_FACTS_ARITHMETIC_H

#include "Facts/Facts.h"

namespace hipshift {

/// Whether the program could behave differently if \p Expression, a 32-bit
/// integer, had the other signedness. \p IsSmall says that its value is never
/// negative under either.
std::optional<bool> signednessCanShow(Facts &F, TokenRange Expression,
                                      bool IsSmall);

/// A comparison that calls one of CUDA's own operator functions.
struct VendorComparison {
  TokenRange Tokens;
  const Token *Operator;
  std::string OperandType;
};

/// At least those in the statements around \p Sites.
std::vector<VendorComparison> vendorComparisons(Facts &F,
                                                ArrayRef<const Token *> Sites);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_ARITHMETIC_H
