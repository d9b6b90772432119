//===- Matrix.h - MFMA and WMMA instructions --------------------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_MACHINE_MATRIX_H
#define HIPSHIFT_SIM_MACHINE_MATRIX_H

#include "Sim/Machine/Lane.h"

namespace hipshift::sim {

/// One lane's operands, in its private memory. The result replaces C.
struct MatrixRegisters {
  std::array<char, 32> A, B;
  std::array<char, 128> C;
};

/// A matrix site has the intrinsic's own immediates, and then the number of its
/// form at this position.
constexpr size_t MatrixFormImmediate = 3;

/// The number of a form. Name is without "llvm.amdgcn." and the type suffixes.
std::optional<uint32_t> findMatrixForm(StringRef Name);

/// Why the instruction at S cannot run on T, if it cannot.
std::optional<std::string> checkMatrixSite(const Site &S, const Target &T);

/// Carries out the instruction at S for the wave of First, its first active
/// lane. Registers holds the address of each lane's MatrixRegisters.
void multiplyMatrices(const Lane &First, const Site &S, Column Registers,
                      LaneMask Active);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_MACHINE_MATRIX_H
