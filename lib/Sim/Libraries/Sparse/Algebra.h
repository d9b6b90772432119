//===- Algebra.h - Arithmetic with sparse matrices --------------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_LIBRARIES_SPARSE_ALGEBRA_H
#define HIPSHIFT_SIM_LIBRARIES_SPARSE_ALGEBRA_H

#include "Sim/Libraries/Sparse/Descriptors.h"

namespace hipshift::sim::libraries::sparse {

// An operation is one of BLAS's letters N, T and C.

/// Out = Alpha * op(A) * B + Beta * Out. All have one of BLAS's four types.
void multiply(Number Alpha, char Op, const Compressed &A, const View &B,
              Number Beta, const View &Out);

/// Solves op(T) * Out = Alpha * B, where T is a triangle of A.
void solveTriangular(Number Alpha, char Op, const Compressed &A,
                     const Properties &Traits, const View &B, const View &Out);

/// Overwrites A with its incomplete LU factors. Returns the first row whose
/// pivot is zero or missing.
std::optional<int> factoriseIncompletely(const Compressed &A);

} // namespace hipshift::sim::libraries::sparse

#endif // HIPSHIFT_SIM_LIBRARIES_SPARSE_ALGEBRA_H
