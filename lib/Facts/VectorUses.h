//===- VectorUses.h - Where a vector must be a plain struct -----*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_VECTORUSES_H
#define HIPSHIFT_FACTS_VECTORUSES_H

#include "Facts/Facts.h"

namespace hipshift {

/// Whether the structured binding whose `[` is \p Bracket takes a vector apart.
std::optional<bool> bindsVector(Facts &F, const Token &Bracket);

/// The components, as the `x` of `v.x`, that constant expressions read.
std::vector<const Token *> componentsReadAsConstants(Facts &F);

/// A struct that is laid out differently if vectors of 32 bytes align to 32.
struct ShiftedLayout {
  const Token *Member; ///< The first one with that alignment.
  uint64_t CudaBytes;
  uint64_t HipBytes;
};

std::vector<ShiftedLayout> findShiftedLayouts(Facts &F,
                                              ArrayRef<const Token *> Sites);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_VECTORUSES_H
