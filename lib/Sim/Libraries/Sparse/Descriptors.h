//===- Descriptors.h - The matrices and vectors of hipSPARSE ----*- C++ -*-===//

#ifndef HIPSHIFT_SIM_LIBRARIES_SPARSE_DESCRIPTORS_H
#define HIPSHIFT_SIM_LIBRARIES_SPARSE_DESCRIPTORS_H

#include "Sim/Libraries/Common/Arguments.h"

namespace hipshift::sim::libraries::sparse {

/// A hipsparseStatus_t.
int statusOf(Outcome Result);

/// hipsparseMatDescr_t.
struct Properties {
  int Symmetry = 0, IsUpper = 0, HasUnitDiagonal = 0, IndexBase = 0;
};

/// hipsparseFormat_t.
enum class Format { Csr = 1, Csc, Coo };

struct SparseMatrix {
  Format Storage;
  int64_t Rows, Columns;
  /// Outer has the offsets, or else the row of each value.
  View Outer, Inner, Values;
  Properties Traits;
};

/// A sparse vector is a matrix of one row, with no Outer.
using SparseVector = SparseMatrix;

/// A dense vector or matrix.
using Dense = View;

/// A matrix in CSR with 32-bit indices from 0, or the transpose of one.
struct Compressed {
  /// Stops the run unless all arrays are on the device, and all indices valid.
  Compressed(const char *Function, const SparseMatrix &A);

  /// Of the CSR matrix.
  int Rows, Columns;
  bool IsTransposed;
  std::vector<int> Offsets, Indices;
  View Values;
};

/// Stops the run unless the device can reach the array.
View reached(const char *Function, const char *Name, const View &Array);

/// The indices less Base. Stops the run unless all are below Limit.
std::vector<int> readIndices(const char *Function, const char *Name,
                             const View &Array, int Base, int64_t Limit);

} // namespace hipshift::sim::libraries::sparse

#endif // HIPSHIFT_SIM_LIBRARIES_SPARSE_DESCRIPTORS_H
