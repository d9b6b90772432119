//===- Alu.h - Arithmetic that the host has no instruction for --*- C++ -*-===//

#ifndef HIPSHIFT_SIM_MACHINE_ALU_H
#define HIPSHIFT_SIM_MACHINE_ALU_H

#include "Sim/Machine/Lane.h"
#include <bit>

namespace hipshift::sim {

/// An operand of any type, zero-extended.
struct Bits {
  uint64_t Raw;

  uint32_t u32() const { return Raw; }
  int32_t i32() const { return Raw; }
  float f32() const { return std::bit_cast<float>(u32()); }
  double f64() const { return std::bit_cast<double>(Raw); }
};

/// A function that computes an intrinsic. It takes one Bits for each argument
/// and returns 64 bits.
struct AluInstruction {
  enum Convention {
    /// Values keep their types.
    Exact,
    /// Defined for all widths of float: values are widened to double.
    Widened,
    /// Likewise, and denormal floats count as zero.
    WidenedFlushing,
  };

  /// Without "llvm.amdgcn." and the type suffixes.
  StringRef Name;
  void *Function;
  Convention Operands = Exact;
};

const AluInstruction *findAluInstruction(StringRef Name, const Target &T);

enum class RoundedOperation { Add, Subtract, Multiply, Divide, Fma };

/// Arithmetic on floats of 16, 32 or 64 bits, in the lane's rounding mode.
uint64_t computeRounded(Lane &L, RoundedOperation Op, uint64_t Width, Bits A,
                        Bits B, Bits C);

/// Conversions that generated code calls and older system libraries lack. A
/// 16-bit value travels in the low half of a float.
float halfToFloat(float X);
float floatToHalf(float X);
float doubleToHalf(double X);
float floatToBFloat(float X);
float doubleToBFloat(double X);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_MACHINE_ALU_H
