//===- Sobol.cpp - Sobol's quasi-random sequence --------------------------===//

#include "Sim/Libraries/Rand/Sobol.h"
#include "Sim/Device/Stop.h"
#include <bit>
#include <boost/random/sobol.hpp>

// Boost asks for these in a program without exceptions.
void boost::throw_exception(const std::exception &Failure) {
  hipshift::sim::stop(Failure.what());
}

void boost::throw_exception(const std::exception &Failure,
                            const boost::source_location &) {
  throw_exception(Failure);
}

namespace hipshift::sim::libraries::random {

std::span<const Directions<uint64_t>> sobolDirections() {
  static const std::vector<Directions<uint64_t>> Table = [] {
    std::vector<Directions<uint64_t>> All(
        boost::random::default_sobol_table::max_dimension);
    boost::random::sobol Engine(All.size());
    // A point whose Gray code has one bit is that bit's direction. Boost leaves
    // out the point 0.
    for (unsigned Bit = 0; Bit < 64; ++Bit) {
      Engine.seed((uint64_t(2) << Bit) - 2);
      for (Directions<uint64_t> &OfDimension : All)
        OfDimension[Bit] = Engine();
    }
    return All;
  }();
  return Table;
}

uint64_t sobolPoint(unsigned Dimension, uint64_t Index) {
  const Directions<uint64_t> &Own = sobolDirections()[Dimension];
  uint64_t Point = 0;
  for (uint64_t Gray = Index ^ Index >> 1; Gray; Gray &= Gray - 1)
    Point ^= Own[std::countr_zero(Gray)];
  return Point;
}

} // namespace hipshift::sim::libraries::random
