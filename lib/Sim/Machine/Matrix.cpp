//===- Matrix.cpp - MFMA and WMMA instructions ----------------------------===//
//
// The layouts follow AMD's instruction set guides and its matrix instruction
// calculator. These do not say how a sum is rounded on the way, so each product
// is added with one rounding, in the order of k.
//
// All values are held as doubles, which is exact. The blocks of an instruction
// lie side by side, and A is transposed, so all three matrices have one width.
//
//===----------------------------------------------------------------------===//

#include "Sim/Machine/Matrix.h"
#include "Sim/Machine/Alu.h"
#include "Sim/Machine/Workgroup.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

namespace hipshift::sim {
namespace {

enum Element { I4, I8, I32, FP8, BF8, F16, BF16, XF32, F32, F64 };

struct Form {
  StringRef Name;
  unsigned Size, Depth, Blocks;
  Element A, B, C;
  MatrixSet First, Last;

  bool isMfma() const { return First < MatrixSet::Wmma11; }
  unsigned width() const { return Size * Blocks; }
};

constexpr Form Forms[] = {
#define FORM(Name, Size, Depth, Blocks, A, B, C, First, Last)                  \
  {Name, Size, Depth, Blocks, A, B, C, MatrixSet::First, MatrixSet::Last},
#include "Sim/Machine/MatrixForms.def"
};

/// What the immediates ask for.
struct Modifiers {
  /// MFMA: each 2^Cbsz blocks share the A of the one numbered Abid among them,
  /// and Blgp permutes the lanes of B.
  unsigned Cbsz = 0, Abid = 0, Blgp = 0;
  /// A bit for each of A, B and C.
  unsigned Negated = 0;
  bool IsSignedA = true, IsSignedB = true, Clamps = false;
  /// Which half of each register holds a 16-bit accumulator on gfx11.
  unsigned Half = 0;
};

/// Where the elements of a lane lie in a matrix. Each Span lanes are a group,
/// with a column for each lane. The groups take Run rows in turn, and after the
/// last of the Rows they go on in the next block.
class Layout {
public:
  Layout(const Form &F, unsigned Lanes, unsigned Rows, unsigned Span,
         unsigned Run)
      : Lanes(Lanes), Count(Rows * F.width() / Lanes), Span(Span),
        GroupStride(Run * F.width()) {
    unsigned Groups = Lanes / Span, InBlock = Rows / Groups;
    for (unsigned I = 0; I < Count; ++I) {
      unsigned Row = I % InBlock / Run * Run * Groups + I % Run;
      Offsets[I] = Row * F.width() + I / InBlock * F.Size;
    }
  }

  /// Calls Visit with a lane, one of its elements, and that one's position.
  template <typename Callback> void forEach(Callback Visit) const {
    for (unsigned L = 0, Start = 0; L < Lanes; Start += GroupStride)
      for (unsigned Column = 0; Column < Span; ++Column, ++L)
        for (unsigned I = 0; I < Count; ++I)
          Visit(L, I, Start + Column + Offsets[I]);
  }

private:
  unsigned Lanes, Count, Span, GroupStride;
  std::array<unsigned, 32> Offsets;
};

using Input = std::array<double, 1024>;
using Accumulator = std::array<double, 2048>;

} // namespace

static unsigned bitsIn(Element Type) {
  constexpr unsigned Bits[] = {4, 8, 32, 8, 8, 16, 16, 32, 32, 64};
  return Bits[Type];
}

static const Form &formOf(const Site &S) {
  return Forms[S.Immediates[MatrixFormImmediate]];
}

static Modifiers modifiersOf(const Site &S, const Target &T) {
  const Form &F = formOf(S);
  const auto &Imm = S.Immediates;
  if (F.C == F64 && T.Matrix >= MatrixSet::Mfma942)
    return {.Cbsz = Imm[0], .Abid = Imm[1], .Negated = Imm[2]};
  if (F.isMfma())
    return {.Cbsz = Imm[0], .Abid = Imm[1], .Blgp = Imm[2]};
  if (F.C == I32)
    return {.IsSignedA = Imm[0] != 0,
            .IsSignedB = Imm[1] != 0,
            .Clamps = Imm[2] != 0};
  return {.Half = Imm[0]};
}

std::optional<uint32_t> findMatrixForm(StringRef Name) {
  const Form *Found = std::ranges::find(Forms, Name, &Form::Name);
  if (Found == std::end(Forms))
    return std::nullopt;
  return Found - Forms;
}

std::optional<std::string> checkMatrixSite(const Site &S, const Target &T) {
  const Form &F = formOf(S);
  if (T.Matrix < F.First || T.Matrix > F.Last)
    return formatv("matrix instruction {0} does not exist on {1}", F.Name,
                   T.Name);
  if (!F.isMfma() && T.Lanes != 32)
    return formatv("not simulated: {0} in a wave of 64 lanes", F.Name);

  Modifiers M = modifiersOf(S, T);
  bool TakesBlgp = F.A != F64 && (T.Matrix < MatrixSet::Mfma942 ||
                                  F.Blocks > 1 || F.A == F32);
  if (M.Cbsz > (F.A == F64 ? 0 : Log2_32(F.Blocks)) || M.Abid >> M.Cbsz ||
      M.Blgp > (TakesBlgp ? 7 : 0) || M.Negated > 7)
    return formatv(
        "matrix instruction {0} does not take cbsz {1}, abid {2} and blgp {3} "
        "on {4}",
        F.Name, M.Cbsz, M.Abid, M.Blgp | M.Negated, T.Name);
  if (M.Half && T.Matrix != MatrixSet::Wmma11)
    return formatv("matrix instruction {0} does not take opsel on {1}", F.Name,
                   T.Name);
  return std::nullopt;
}

static Layout inputLayout(const Form &F, const Target &T) {
  // On gfx11, the upper half of the wave only repeats the lower.
  unsigned Lanes = T.Matrix == MatrixSet::Wmma11 ? 16 : T.Lanes;
  unsigned Run = T.Matrix == MatrixSet::Wmma12 && bitsIn(F.A) == 16
                     ? 4
                     : F.Depth * F.width() / Lanes;
  return {F, Lanes, F.Depth, F.width(), Run};
}

static Layout accumulatorLayout(const Form &F, const Target &T) {
  unsigned Run = T.Matrix == MatrixSet::Wmma12                 ? 8
                 : T.Matrix == MatrixSet::Wmma11 || F.C == F64 ? 1
                                                               : 4;
  // Blocks of 4 x 4 are too small to fill a register each.
  return {F, T.Lanes, F.Size, F.Size == 4 ? F.width() : F.Size, Run};
}

/// The lane from which Blgp makes lane L take its B.
static unsigned sourceOfB(unsigned Blgp, unsigned L) {
  switch (Blgp) {
  case 0:
    return L;
  case 1:
  case 2:
    return (Blgp - 1) * 32 + L % 32;
  case 3:
    return (L + 16) % 64;
  default:
    return (Blgp - 4) * 16 + L % 16;
  }
}

template <typename Number> static Number get(const char *From, size_t I) {
  Number X;
  std::memcpy(&X, From + I * sizeof X, sizeof X);
  return X;
}

template <typename Number> static void put(char *To, size_t I, Number X) {
  std::memcpy(To + I * sizeof X, &X, sizeof X);
}

template <const fltSemantics &(*Format)()> static float fromByte(uint8_t Byte) {
  static const auto Values = [] {
    std::array<float, 256> All;
    for (unsigned I = 0; I < All.size(); ++I)
      All[I] = APFloat(Format(), APInt(8, I)).convertToFloat();
    return All;
  }();
  return Values[Byte];
}

/// As halfToFloat, which is too slow here.
static float fromHalf(uint32_t Half) {
  uint32_t Moved = (Half & 0x8000) << 16 | (Half & 0x7fff) << 13;
  return (Half & 0x7c00) == 0x7c00 ? std::bit_cast<float>(Moved | 0x7f800000)
                                   : std::bit_cast<float>(Moved) * 0x1p112F;
}

/// XF32 drops all but 10 bits of the fraction.
static float truncate(float X) {
  return std::isnan(X)
             ? X
             : std::bit_cast<float>(std::bit_cast<uint32_t>(X) & ~0x1fffU);
}

/// Fills a matrix. Locate gives the registers and the index from which a lane
/// takes an element.
template <typename Callback>
static void unpack(double *To, const Layout &Places, Element Type,
                   bool IsSigned, Fp8Format Fp8, Callback Locate) {
  auto With = [&](auto Read) {
    Places.forEach([&](unsigned L, unsigned I, unsigned Position) {
      To[Position] = std::apply(Read, Locate(L, I));
    });
  };
  auto As = [&]<typename Stored>(Stored, auto Convert) {
    With([&](const char *From, size_t I) {
      return Convert(get<Stored>(From, I));
    });
  };
  bool IsOcp = Fp8 == Fp8Format::Ocp;
  switch (Type) {
  case I4:
    return With([&](const char *From, size_t I) {
      int Nibble = get<uint8_t>(From, I / 2) >> I % 2 * 4 & 15;
      return IsSigned ? SignExtend32<4>(Nibble) : Nibble;
    });
  case I8:
    return IsSigned ? With(get<int8_t>) : With(get<uint8_t>);
  case I32:
    return With(get<int32_t>);
  case FP8:
    return As(uint8_t(), IsOcp ? fromByte<APFloat::Float8E4M3FN>
                               : fromByte<APFloat::Float8E4M3FNUZ>);
  case BF8:
    return As(uint8_t(), IsOcp ? fromByte<APFloat::Float8E5M2>
                               : fromByte<APFloat::Float8E5M2FNUZ>);
  case F16:
    return As(uint16_t(), [](uint32_t X) { return fromHalf(X); });
  case BF16:
    return As(uint16_t(),
              [](uint32_t X) { return std::bit_cast<float>(X << 16); });
  case XF32:
    return As(float(), truncate);
  case F32:
    return With(get<float>);
  case F64:
    return With(get<double>);
  }
}

static void pack(char *To, size_t I, double X, Element Type, bool Clamps) {
  switch (Type) {
  case I32:
    return put<uint32_t>(To, I,
                         Clamps ? std::clamp<int64_t>(X, INT32_MIN, INT32_MAX)
                                : int64_t(X));
  case F16:
    return put<uint16_t>(To, I, std::bit_cast<uint32_t>(floatToHalf(X)));
  case BF16:
    return put<uint16_t>(To, I, std::bit_cast<uint32_t>(floatToBFloat(X)));
  case F64:
    return put<double>(To, I, X);
  default:
    return put<float>(To, I, X);
  }
}

static void flush(MutableArrayRef<double> Values, Element Type) {
  double LeastNormal = Type == F16 ? 0x1p-14 : 0x1p-126;
  for (double &X : Values)
    X = std::abs(X) < LeastNormal ? std::copysign(0.0, X) : X;
}

static void accumulate(const Form &F, const Input &A, const Input &B,
                       Accumulator &C) {
  auto With = [&](auto MultiplyAdd) {
    // Four columns at a time, which the host does in vectors.
    constexpr size_t Step = 4;
    const size_t Width = F.width();
    for (size_t K = 0; K < F.Depth; ++K)
      for (size_t Column = 0; Column < Width; Column += Step) {
        std::array<double, Step> Right;
        std::copy_n(&B[K * Width + Column], Step, Right.begin());
        const double *Left = &A[K * Width + (Column & ~size_t(F.Size - 1))];
        for (size_t Row = 0; Row < F.Size; ++Row) {
          double Factor = Left[Row], *Sums = &C[Row * Width + Column];
          for (size_t I = 0; I < Step; ++I)
            Sums[I] = MultiplyAdd(Factor, Right[I], Sums[I]);
        }
      }
  };
  if (F.C == I32)
    With([](double X, double Y, double Z) { return X * Y + Z; });
  else if (F.A == F64)
    With([](double X, double Y, double Z) { return std::fma(X, Y, Z); });
  else if (F.A == F32)
    With([](float X, float Y, float Z) { return std::fma(X, Y, Z); });
  else // The product is so short that rounding twice gives the same.
    With([](double X, double Y, double Z) { return float(X * Y + Z); });
}

static MatrixRegisters &registersOf(Column Registers, unsigned L) {
  return *std::bit_cast<MatrixRegisters *>(Registers[L]);
}

static void checkLanes(const Lane &First, const Site &S, const Target &T,
                       Column Registers, LaneMask Active) {
  const Form &F = formOf(S);
  if (unsigned(popcount(Active)) != T.Lanes)
    First.Owner->stopAt(First,
                        formatv("matrix instruction {0} needs all {1} lanes of "
                                "the wave, but the active ones are {2:x}",
                                F.Name, T.Lanes, Active),
                        S.Line);
  if (T.Matrix != MatrixSet::Wmma11)
    return;
  size_t Bytes = F.Depth * bitsIn(F.A) / 8;
  for (unsigned L = 0; L < 16; ++L)
    for (auto [Name, Operand] :
         {std::pair('A', &MatrixRegisters::A), {'B', &MatrixRegisters::B}})
      if (std::memcmp((registersOf(Registers, L).*Operand).data(),
                      (registersOf(Registers, L + 16).*Operand).data(),
                      Bytes) != 0)
        First.Owner->stopAt(
            First,
            formatv("matrix instruction {0} needs the same {1} in both halves "
                    "of the wave, but lanes {2} and {3} differ",
                    F.Name, Name, L, L + 16),
            S.Line);
}

void multiplyMatrices(const Lane &First, const Site &S, Column Registers,
                      LaneMask Active) {
  const Target &T = First.Owner->dispatch().Env.Gpu;
  checkLanes(First, S, T, Registers, Active);
  const Form &F = formOf(S);
  const Modifiers M = modifiersOf(S, T);
  const Layout Inputs = inputLayout(F, T), Outputs = accumulatorLayout(F, T);
  const unsigned Spacing =
      T.Matrix == MatrixSet::Wmma11 && bitsIn(F.C) == 16 ? 2 : 1;

  Input A, B;
  Accumulator C;
  const unsigned SharedBits = ((1U << M.Cbsz) - 1) * F.Size;
  unpack(A.data(), Inputs, F.A, M.IsSignedA, T.Fp8, [&](unsigned L, size_t I) {
    unsigned Source = (L & ~SharedBits) | M.Abid * F.Size;
    return std::pair(registersOf(Registers, Source).A.data(), I);
  });
  unpack(B.data(), Inputs, F.B, M.IsSignedB, T.Fp8, [&](unsigned L, size_t I) {
    return std::pair(registersOf(Registers, sourceOfB(M.Blgp, L)).B.data(), I);
  });
  unpack(C.data(), Outputs, F.C, true, T.Fp8, [&](unsigned L, size_t I) {
    return std::pair(registersOf(Registers, L).C.data(), I * Spacing + M.Half);
  });

  const size_t Width = F.width();
  const MutableArrayRef<double> Operands[] = {{A.data(), F.Depth * Width},
                                              {B.data(), F.Depth * Width},
                                              {C.data(), F.Size * Width}};
  // gfx90a takes subnormal inputs and results of 16-bit forms as zero.
  const bool Flushes = T.Matrix == MatrixSet::Mfma90a && bitsIn(F.A) == 16;
  for (auto [I, Type] : enumerate(std::array{F.A, F.B, F.C})) {
    if (M.Negated >> I & 1)
      for (double &X : Operands[I])
        X = -X;
    if (Flushes)
      flush(Operands[I], Type);
  }
  accumulate(F, A, B, C);
  if (Flushes)
    flush(Operands[2], F.C);

  // Only a tied form keeps the halves that it does not write.
  if (Spacing == 2 && !F.Name.ends_with(".tied"))
    for (unsigned L = 0; L < T.Lanes; ++L)
      registersOf(Registers, L).C.fill('\xcd');
  Outputs.forEach([&](unsigned L, unsigned I, unsigned Position) {
    pack(registersOf(Registers, L).C.data(), I * Spacing + M.Half, C[Position],
         F.C, M.Clamps);
  });
}

} // namespace hipshift::sim
