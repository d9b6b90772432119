//===- Sobol.h - Sobol's quasi-random sequence ------------------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_LIBRARIES_RAND_SOBOL_H
#define HIPSHIFT_SIM_LIBRARIES_RAND_SOBOL_H

#include <array>
#include <cstdint>
#include <span>

namespace hipshift::sim::libraries::random {

template <typename Word> using Directions = std::array<Word, 8 * sizeof(Word)>;

/// Joe and Kuo's direction numbers, for the dimensions that Boost has.
std::span<const Directions<uint64_t>> sobolDirections();

uint64_t sobolPoint(unsigned Dimension, uint64_t Index);

} // namespace hipshift::sim::libraries::random

#endif // HIPSHIFT_SIM_LIBRARIES_RAND_SOBOL_H
