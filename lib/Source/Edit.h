//===- Edit.h - Byte ranges and their replacements --------------*- C++ -*-===//
//
// Every change is an edit of a byte range, so bytes outside edits survive
// whatever their encoding or line ends.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SOURCE_EDIT_H
#define HIPSHIFT_SOURCE_EDIT_H

#include "Support/LLVM.h"
#include <string>
#include <vector>

namespace hipshift {

/// The bytes from Begin up to, but not including, End.
struct Span {
  unsigned Begin = 0;
  unsigned End = 0;

  unsigned size() const { return End - Begin; }
  bool empty() const { return Begin == End; }
  bool contains(unsigned Offset) const {
    return Begin <= Offset && Offset < End;
  }
  bool contains(Span Inner) const {
    return Begin <= Inner.Begin && Inner.End <= End;
  }
  auto operator<=>(const Span &) const = default;
  void fields(auto &Visit) { Visit("begin", Begin)("end", End); }
};

struct Edit {
  Span Range;
  std::string Text;

  bool operator==(const Edit &) const = default;
};

/// Applies edits that do not overlap. Insertions at one offset keep their
/// order, and go before a replacement that starts there.
std::string applyEdits(StringRef Text, std::vector<Edit> Edits);

/// Puts edits in the order in which they apply.
void sortEdits(std::vector<Edit> &Edits);

/// Edits of the original text that do the work of \p First and then \p Second.
/// Both are sorted; \p Between is the text that First gave.
std::vector<Edit> composeEdits(ArrayRef<Edit> First, StringRef Between,
                               ArrayRef<Edit> Second);

/// Where the byte at \p Offset of the edited text came from. Inserted text
/// belongs to the start of the range that it replaced.
unsigned originalOffset(ArrayRef<Edit> Sorted, unsigned Offset);

} // namespace hipshift

#endif // HIPSHIFT_SOURCE_EDIT_H
