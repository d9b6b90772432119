//===- Launches.h - The sizes of launches -----------------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_RECORDS_LAUNCHES_H
#define HIPSHIFT_FACTS_RECORDS_LAUNCHES_H

#include "Source/Edit.h"

namespace hipshift {

/// At a launch that has 2^32 threads or more along x, for some caller.
struct HugeGrid {
  static constexpr StringLiteral Label = "huge-grid";

  uint64_t Blocks, Threads;

  auto operator<=>(const HugeGrid &) const = default;
  void fields(auto &Visit) { Visit("blocks", Blocks)("threads", Threads); }
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_RECORDS_LAUNCHES_H
