//===- Alu.cpp - Arithmetic that the host has no instruction for ----------===//
//
// These follow AMD's instruction set guides. Where the hardware approximates
// (reciprocals, roots, logarithms, sines), the result here is the rounded exact
// one, which is within the hardware's stated error.
//
//===----------------------------------------------------------------------===//

#include "Sim/Machine/Alu.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"
#include <cmath>
#include <numbers>

namespace hipshift::sim {

using U64 = uint64_t;

static U64 bitsOf(double X) { return std::bit_cast<U64>(X); }
static U64 bitsOf(float X) { return std::bit_cast<uint32_t>(X); }

static int64_t field(Bits X, unsigned Index, unsigned Width, bool IsSigned) {
  U64 Value = X.Raw >> Index * Width & maskTrailingOnes<U64>(Width);
  return IsSigned ? SignExtend64(Value, Width) : int64_t(Value);
}

static U64 narrow(APFloat X, const fltSemantics &To,
                  RoundingMode Mode = RoundingMode::NearestTiesToEven) {
  bool IsInexact;
  X.convert(To, Mode, &IsInexact);
  return X.bitcastToAPInt().getZExtValue();
}

/// Element Index of a packed operand.
static float widen(Bits X, unsigned Index, const fltSemantics &From) {
  unsigned Width = APFloat::getSizeInBits(From);
  return APFloat(From, APInt(Width, field(X, Index, Width, false)))
      .convertToFloat();
}

float halfToFloat(float X) {
  return widen({bitsOf(X)}, 0, APFloat::IEEEhalf());
}

float floatToHalf(float X) {
  return Bits{narrow(APFloat(X), APFloat::IEEEhalf())}.f32();
}

float doubleToHalf(double X) {
  return Bits{narrow(APFloat(X), APFloat::IEEEhalf())}.f32();
}

float floatToBFloat(float X) {
  return Bits{narrow(APFloat(X), APFloat::BFloat())}.f32();
}

float doubleToBFloat(double X) {
  return Bits{narrow(APFloat(X), APFloat::BFloat())}.f32();
}

template <unsigned Width>
static U64 mixedDot(Bits IsSignedA, Bits A, Bits IsSignedB, Bits B, Bits C,
                    Bits Clamp) {
  int64_t Sum = C.i32();
  for (unsigned I = 0; I < 32 / Width; ++I)
    Sum +=
        field(A, I, Width, IsSignedA.Raw) * field(B, I, Width, IsSignedB.Raw);
  return Clamp.Raw ? std::clamp<int64_t>(Sum, INT32_MIN, INT32_MAX) : Sum;
}

template <unsigned Width>
static U64 signedDot(Bits A, Bits B, Bits C, Bits Clamp) {
  return mixedDot<Width>({1}, A, {1}, B, C, Clamp);
}

template <unsigned Width>
static U64 unsignedDot(Bits A, Bits B, Bits C, Bits Clamp) {
  U64 Sum = mixedDot<Width>({0}, A, {0}, B, {0}, {0}) + C.Raw;
  return Clamp.Raw ? std::min<U64>(Sum, UINT32_MAX) : Sum;
}

static double floatDot(Bits A, Bits B, double C, const fltSemantics &Element) {
  for (unsigned I : {0, 1})
    C += double(widen(A, I, Element)) * widen(B, I, Element);
  return C;
}

template <const fltSemantics &(*Element)()>
static U64 dotToFloat(Bits A, Bits B, Bits C, Bits Clamp) {
  float Sum = floatDot(A, B, C.f32(), Element());
  return bitsOf(Clamp.Raw ? std::fmin(std::fmax(Sum, 0.0F), 1.0F) : Sum);
}

/// On gfx90a, v_dot2_f32_f16 takes subnormal inputs as zero. Its result is then
/// never subnormal.
static U64 flushingDot(Bits A, Bits B, Bits C, Bits Clamp) {
  auto Flush = [](U64 X, U64 Exponent, U64 Sign) {
    return X & Exponent ? X : X & Sign;
  };
  auto FlushHalves = [&](Bits X) {
    return Bits{Flush(X.Raw & 0xffff, 0x7c00, 0x8000) |
                Flush(X.Raw >> 16, 0x7c00, 0x8000) << 16};
  };
  return dotToFloat<APFloat::IEEEhalf>(FlushHalves(A), FlushHalves(B),
                                       {Flush(C.Raw, 0x7f800000, 0x80000000)},
                                       Clamp);
}

/// With IsMasked, fields where B is zero do not count.
template <unsigned Width, bool IsMasked = false, unsigned Shift = 0>
static U64 sumOfDifferences(Bits A, Bits B, Bits C) {
  U64 Sum = 0;
  for (unsigned I = 0; I < 32 / Width; ++I)
    if (int64_t Reference = field(B, I, Width, false); Reference || !IsMasked)
      Sum += std::abs(field(A, I, Width, false) - Reference);
  return (Sum << Shift) + C.Raw;
}

template <bool IsMasked> static U64 quadSums(Bits A, Bits B, Bits C) {
  U64 Sums = 0;
  for (unsigned I = 0; I < 4; ++I)
    Sums |=
        (sumOfDifferences<8, IsMasked>({A.Raw >> 8 * I}, B, {C.Raw >> 16 * I}) &
         0xffff)
        << 16 * I;
  return Sums;
}

static U64 averageBytes(Bits A, Bits B, Bits RoundUp) {
  U64 Result = 0;
  for (unsigned I = 0; I < 4; ++I)
    Result |= (field(A, I, 8, false) + field(B, I, 8, false) +
               (field(RoundUp, I, 8, false) & 1)) /
                  2
              << 8 * I;
  return Result;
}

static U64 permuteBytes(Bits High, Bits Low, Bits Selectors) {
  Bits Bytes = {High.Raw << 32 | Low.Raw};
  U64 Result = 0;
  for (unsigned I = 0; I < 4; ++I) {
    unsigned S = field(Selectors, I, 8, false);
    U64 Byte = S < 8     ? field(Bytes, S, 8, false)
               : S < 12  ? field(Bytes, S - 8, 16, true) < 0 ? 0xff : 0
               : S == 12 ? 0
                         : 0xff;
    Result |= Byte << 8 * I;
  }
  return Result;
}

template <bool IsSigned>
static U64 extractField(Bits X, Bits Offset, Bits Size) {
  Bits Shifted = {U64(field(X, 0, 32, IsSigned) >> (Offset.Raw & 31))};
  return Size.Raw & 31 ? field(Shifted, 0, Size.Raw & 31, IsSigned) : 0;
}

template <bool IsSigned, unsigned Shift> static U64 multiply24(Bits A, Bits B) {
  return field(A, 0, 24, IsSigned) * field(B, 0, 24, IsSigned) >> Shift;
}

static U64 firstBitAfterSign(Bits X) {
  uint32_t Magnitude = X.i32() < 0 ? ~X.u32() : X.u32();
  return Magnitude ? countl_zero(Magnitude) : -1;
}

template <typename Element, typename Number>
static U64 pack(Number A, Number B) {
  using Limits = std::numeric_limits<Element>;
  auto Saturate = [](Number X) -> U64 {
    return uint16_t(std::clamp<Number>(X, Limits::min(), Limits::max()));
  };
  return Saturate(A) | Saturate(B) << 16;
}

template <typename Element> static U64 packNormalized(Bits A, Bits B) {
  using Limits = std::numeric_limits<Element>;
  auto Scale = [](double X) {
    X = std::isnan(X) ? 0 : std::clamp(X, Limits::is_signed ? -1.0 : 0.0, 1.0);
    return std::lrint(X * Limits::max());
  };
  return pack<Element>(Scale(A.f32()), Scale(B.f32()));
}

static U64 packHalvesTowardZero(Bits A, Bits B) {
  auto Half = [](Bits X) {
    return narrow(APFloat(X.f32()), APFloat::IEEEhalf(),
                  RoundingMode::TowardZero);
  };
  return Half(A) | Half(B) << 16;
}

// gfx942's 8-bit floats have no infinity and no negative zero.
template <const fltSemantics &(*Format)()>
static U64 fromFloat8(Bits X, Bits Byte) {
  return bitsOf(widen(X, Byte.Raw, Format()));
}

template <const fltSemantics &(*Format)()>
static U64 fromFloat8Pair(Bits X, Bits Word) {
  return fromFloat8<Format>(X, {2 * Word.Raw}) |
         fromFloat8<Format>(X, {2 * Word.Raw + 1}) << 32;
}

template <const fltSemantics &(*Format)()>
static U64 toFloat8Pair(Bits A, Bits B, Bits Old, Bits Word) {
  U64 Pair = narrow(APFloat(A.f32()), Format()) |
             narrow(APFloat(B.f32()), Format()) << 8;
  return (Old.Raw & ~(U64(0xffff) << 16 * Word.Raw)) | Pair << 16 * Word.Raw;
}

static U64 median(Bits X, Bits Y, Bits Z) {
  double A = X.f64(), B = Y.f64(), C = Z.f64();
  if (std::isnan(A) || std::isnan(B) || std::isnan(C))
    return bitsOf(std::fmin(std::fmin(A, B), C));
  return bitsOf(std::max(std::min(A, B), std::min(std::max(A, B), C)));
}

/// 53 bits of 2/pi, for reducing the argument X of a sine.
static U64 twoOverPiSegment(Bits X, Bits Segment) {
  static constexpr U64 Digits[] = {
      0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
      0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c,
      0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
      0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
      0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
      0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08,
      0x56033046fc7b6bab};
  constexpr int KnownBits = 1201;
  int Exponent = int(X.Raw >> 52 & 0x7ff);
  int Skipped = int(Segment.Raw & 31) * 53 + std::max(Exponent - 1077, 0);
  U64 Value = 0;
  for (int Bit = Skipped; Bit < Skipped + 53; ++Bit)
    Value = Value << 1 |
            (Bit < KnownBits ? Digits[Bit / 64] >> (63 - Bit % 64) & 1 : 0);
  return bitsOf(
      std::ldexp(double(Value), -53 - Skipped + (Exponent >= 1968 ? 128 : 0)));
}

/// The argument is in revolutions.
static double sine(double X) {
  double Halves = std::nearbyint(2 * X);
  double Sine = std::sin((2 * X - Halves) * std::numbers::pi);
  return std::fmod(Halves, 2) != 0 ? 0 - Sine : Sine;
}

template <typename... Operands>
static void *code(U64 (*Function)(Operands...)) {
  return reinterpret_cast<void *>(Function);
}

template <auto Function> static void *realFunction() {
  return code(+[](Bits X) { return bitsOf(Function(X.f64())); });
}

template <const fltSemantics &(*Fp8)(), const fltSemantics &(*Bf8)()>
static ArrayRef<AluInstruction> float8Instructions() {
  static const AluInstruction Table[] = {
      {"cvt.f32.fp8", code(fromFloat8<Fp8>)},
      {"cvt.f32.bf8", code(fromFloat8<Bf8>)},
      {"cvt.pk.f32.fp8", code(fromFloat8Pair<Fp8>)},
      {"cvt.pk.f32.bf8", code(fromFloat8Pair<Bf8>)},
      {"cvt.pk.fp8.f32", code(toFloat8Pair<Fp8>)},
      {"cvt.pk.bf8.f32", code(toFloat8Pair<Bf8>)},
  };
  return Table;
}

const AluInstruction *findAluInstruction(StringRef Name, const Target &T) {
  static const AluInstruction FlushingDot = {"fdot2", code(flushingDot)};
  if (T.Matrix == MatrixSet::Mfma90a && Name == FlushingDot.Name)
    return &FlushingDot;

  using enum AluInstruction::Convention;
  static const AluInstruction Table[] = {
      {"log", realFunction<[](double X) { return std::log2(X); }>(),
       WidenedFlushing},
      {"exp2", realFunction<[](double X) { return std::exp2(X); }>(),
       WidenedFlushing},
      {"sin", realFunction<sine>(), Widened},
      {"cos",
       realFunction<[](double X) { return sine(std::fmod(X, 1) + 0.25); }>(),
       Widened},
      {"fmed3", code(median), Widened},
      {"trig.preop", code(twoOverPiSegment), Widened},
      {"fmul.legacy", code(+[](Bits A, Bits B) {
         return bitsOf(A.f32() == 0 || B.f32() == 0 ? 0 : A.f32() * B.f32());
       })},

      {"sdot2", code(signedDot<16>)},
      {"sdot4", code(signedDot<8>)},
      {"sdot8", code(signedDot<4>)},
      {"udot2", code(unsignedDot<16>)},
      {"udot4", code(unsignedDot<8>)},
      {"udot8", code(unsignedDot<4>)},
      {"sudot4", code(mixedDot<8>)},
      {"sudot8", code(mixedDot<4>)},
      {"fdot2", code(dotToFloat<APFloat::IEEEhalf>)},
      {"fdot2.f32.bf16", code(dotToFloat<APFloat::BFloat>)},

      {"sad.u8", code(sumOfDifferences<8>)},
      {"sad.hi.u8", code(sumOfDifferences<8, false, 16>)},
      {"sad.u16", code(sumOfDifferences<16>)},
      {"msad.u8", code(sumOfDifferences<8, true>)},
      {"qsad.pk.u16.u8", code(quadSums<false>)},
      {"mqsad.pk.u16.u8", code(quadSums<true>)},
      {"lerp", code(averageBytes)},
      {"perm", code(permuteBytes)},
      {"alignbyte", code(+[](Bits High, Bits Low, Bits Bytes) {
         return (High.Raw << 32 | Low.Raw) >> 8 * (Bytes.Raw & 3);
       })},
      {"ubfe", code(extractField<false>)},
      {"sbfe", code(extractField<true>)},
      {"sffbh", code(firstBitAfterSign)},
      {"mul.u24", code(multiply24<false, 0>)},
      {"mul.i24", code(multiply24<true, 0>)},
      {"mulhi.u24", code(multiply24<false, 32>)},
      {"mulhi.i24", code(multiply24<true, 32>)},

      {"cvt.pkrtz", code(packHalvesTowardZero)},
      {"cvt.pknorm.i16", code(packNormalized<int16_t>)},
      {"cvt.pknorm.u16", code(packNormalized<uint16_t>)},
      {"cvt.pk.i16",
       code(+[](Bits A, Bits B) { return pack<int16_t>(A.i32(), B.i32()); })},
      {"cvt.pk.u16",
       code(+[](Bits A, Bits B) { return pack<uint16_t>(A.u32(), B.u32()); })},
  };
  for (ArrayRef<AluInstruction> Part :
       {ArrayRef(Table),
        T.Fp8 == Fp8Format::Ocp
            ? float8Instructions<APFloat::Float8E4M3FN, APFloat::Float8E5M2>()
            : float8Instructions<APFloat::Float8E4M3FNUZ,
                                 APFloat::Float8E5M2FNUZ>()})
    for (const AluInstruction &Each : Part)
      if (Each.Name == Name)
        return &Each;
  return nullptr;
}

uint64_t computeRounded(Lane &L, RoundedOperation Op, uint64_t Width, Bits A,
                        Bits B, Bits C) {
  constexpr RoundingMode Modes[] = {
      RoundingMode::NearestTiesToEven, RoundingMode::TowardPositive,
      RoundingMode::TowardNegative, RoundingMode::TowardZero};
  RoundingMode Mode = Modes[L.Mode >> (Width == 32 ? 0 : 2) & 3];
  auto Real = [&](Bits X) {
    return APFloat(Width == 16   ? APFloat::IEEEhalf()
                   : Width == 32 ? APFloat::IEEEsingle()
                                 : APFloat::IEEEdouble(),
                   APInt(Width, X.Raw));
  };
  APFloat Result = Real(A);
  switch (Op) {
  case RoundedOperation::Add:
    Result.add(Real(B), Mode);
    break;
  case RoundedOperation::Subtract:
    Result.subtract(Real(B), Mode);
    break;
  case RoundedOperation::Multiply:
    Result.multiply(Real(B), Mode);
    break;
  case RoundedOperation::Divide:
    Result.divide(Real(B), Mode);
    break;
  case RoundedOperation::Fma:
    Result.fusedMultiplyAdd(Real(B), Real(C), Mode);
    break;
  }
  return Result.bitcastToAPInt().getZExtValue();
}

} // namespace hipshift::sim
