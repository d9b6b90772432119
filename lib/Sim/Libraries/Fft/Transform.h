//===- Transform.h - Fourier transforms of strided arrays -------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_LIBRARIES_FFT_TRANSFORM_H
#define HIPSHIFT_SIM_LIBRARIES_FFT_TRANSFORM_H

#include "Sim/Libraries/Common/View.h"
#include <vector>

namespace hipshift::sim::libraries::fft {

/// Where the elements of an array lie.
struct Layout {
  Type Element;
  /// The sizes of the array that it is part of. The first is not used.
  std::vector<int64_t> Embedding;
  int64_t Stride = 1;

  /// In elements, from the first of an array of these sizes to its last.
  int64_t span(const std::vector<int64_t> &Sizes) const;
};

/// The sizes of the array on one side of a transform of these sizes. Beside a
/// real array, a complex one holds only half of the spectrum.
std::vector<int64_t> storedSizes(std::vector<int64_t> Sizes, Type Own,
                                 Type Other);

/// Computes in double, and does not scale. In and Out may overlap.
void transform(const std::vector<int64_t> &Sizes, bool IsInverse,
               const Layout &From, const char *In, const Layout &To, char *Out);

} // namespace hipshift::sim::libraries::fft

#endif // HIPSHIFT_SIM_LIBRARIES_FFT_TRANSFORM_H
