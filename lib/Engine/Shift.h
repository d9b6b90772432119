//===- Shift.h - Following a place through edits ----------------*- C++ -*-===//

#ifndef HIPSHIFT_ENGINE_SHIFT_H
#define HIPSHIFT_ENGINE_SHIFT_H

#include "Engine/Merge.h"

namespace hipshift {

class Shift {
public:
  explicit Shift(ArrayRef<Edit> Sorted);
  explicit Shift(const MergedFixes &Merged);

  /// Where \p Range is after the edits, or nothing if one replaced it along
  /// with more. Text that is inserted at either end belongs to it only if the
  /// fix that inserts it lies within.
  std::optional<Span> operator()(Span Range) const;

private:
  std::optional<unsigned> offset(unsigned Old, Span Range, bool IsEnd) const;

  ArrayRef<Edit> Edits;
  /// How much the edits before each one add to the text, and then all of them.
  std::vector<int> Growth;
  /// For each offset at which a fix inserts text, all that the fix spans.
  llvm::DenseMap<unsigned, Span> Inserters;
};

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_SHIFT_H
