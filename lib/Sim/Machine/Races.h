//===- Races.h - Races between waves on LDS ---------------------*- C++ -*-===//
//
// Two accesses race if different waves make them to the same byte between the
// same two barriers, and at least one changes it, unless both are atomic. That
// does not depend on the order in which the waves run. Waves that store the
// same value do not race, and each of them may read it.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_MACHINE_RACES_H
#define HIPSHIFT_SIM_MACHINE_RACES_H

#include "Sim/Machine/Kernel.h"

namespace hipshift::sim {

/// One thread's execution of one of Kernel::Accesses.
struct Touch {
  uint32_t Thread : 10;
  uint32_t Access : 22;
};

struct Race {
  size_t Offset;
  Touch Earlier, Later;
};

class RaceDetector {
public:
  /// Granule is Kernel::RaceGranule.
  void attach(const char *Lds, size_t Bytes, unsigned Granule, unsigned Lanes);

  /// Starts a new interval, as a barrier does.
  void forget();

  /// Records an access that has just been made. If adjacent threads of a wave
  /// made it, from First on, each covered ThreadBytes of the range.
  std::optional<Race> track(size_t Offset, size_t Bytes, AccessKind Kind,
                            Touch First, size_t ThreadBytes);

private:
  /// The waves that have made one kind of access.
  struct Users {
    uint32_t Waves;
    /// Of two different waves, so that a third party finds one not its own.
    Touch First, Second;
  };

  /// What has happened to one granule in one interval.
  struct Cell {
    uint32_t Interval;
    /// After the last access.
    uint32_t Value;
    Users Readers, Writers, Updaters;
  };

  template <typename Word>
  std::optional<Race> trackWords(size_t Offset, size_t Bytes, AccessKind Kind,
                                 Touch First, size_t ThreadBytes);

  const char *Lds;
  unsigned Granule, LaneBits;
  uint32_t Interval = 1;
  std::vector<Cell> Cells;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_MACHINE_RACES_H
