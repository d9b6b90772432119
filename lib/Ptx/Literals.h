//===- Literals.h - PTX's numbers, as C++ writes them -----------*- C++ -*-===//

#ifndef HIPSHIFT_PTX_LITERALS_H
#define HIPSHIFT_PTX_LITERALS_H

#include "Ptx/Types.h"
#include <optional>
#include <string>

namespace hipshift::ptx {

/// A C++ literal with the bits that \p Number, or its negative, has in an
/// instruction of type \p As. Nothing if it is not valid there.
std::optional<std::string> spellLiteral(StringRef Number, bool IsNegated,
                                        const Type &As);

/// A term of a constant expression, which PTX computes in 64 bits.
std::optional<std::string> spellTerm(StringRef Number);

} // namespace hipshift::ptx

#endif // HIPSHIFT_PTX_LITERALS_H
