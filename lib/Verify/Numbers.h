//===- Numbers.h - Numbers in text and in binary files ----------*- C++ -*-===//

#ifndef HIPSHIFT_VERIFY_NUMBERS_H
#define HIPSHIFT_VERIFY_NUMBERS_H

#include "Verify/Manifest.h"

namespace hipshift {

/// A NaN agrees only with a NaN, and an infinity only with itself.
bool agree(long double Reference, long double Actual, const Tolerance &Within);

/// An offset into each of two lines.
struct Columns {
  size_t Reference;
  size_t Actual;
};

/// Compares decimal numbers by value and all else as text. Blanks only
/// separate, since padding changes with a number's length. Digits within a
/// word, as in a hexadecimal digest, are text.
std::optional<Columns> firstDisagreement(StringRef Reference, StringRef Actual,
                                         const Tolerance &Within);

size_t sizeOf(ElementType Type);
/// Reads one little-endian element.
double decode(ElementType Type, const char *Bytes);
/// With enough digits to tell any two elements apart.
std::string spellElement(ElementType Type, double Value);

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_NUMBERS_H
