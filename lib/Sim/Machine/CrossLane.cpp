//===- CrossLane.cpp - Instructions that move data between lanes ----------===//
//
// These follow AMD's CDNA 2, CDNA 3 and RDNA 3 instruction set guides. Operands
// and immediates come in the order of the LLVM intrinsic's arguments.
//
//===----------------------------------------------------------------------===//

#include "Sim/Machine/Lane.h"
#include "llvm/Support/MathExtras.h"

namespace hipshift::sim {

constexpr int NoLane = -1;

static int quadPermute(unsigned Pattern, unsigned I) {
  return (I & ~3U) | (Pattern >> 2 * (I & 3) & 3);
}

/// The lane that a DPP control makes lane I read. A row is 16 lanes.
static int dppSource(unsigned Control, int I, int Lanes) {
  if (Control <= 0xff)
    return quadPermute(Control, I);
  int Row = I & ~15, InRow = I & 15, N = Control & 15;
  switch (Control & ~15U) {
  case 0x100: // row_shl
    return InRow + N < 16 ? I + N : NoLane;
  case 0x110: // row_shr
    return InRow >= N ? I - N : NoLane;
  case 0x120: // row_ror
    return Row | ((InRow - N) & 15);
  case 0x150: // row_share, row_newbcast
    return Row | N;
  case 0x160: // row_xmask
    return I ^ N;
  default:
    break;
  }
  switch (Control) {
  case 0x130: // wave_shl:1
    return I + 1 < Lanes ? I + 1 : NoLane;
  case 0x134: // wave_rol:1
    return (I + 1) % Lanes;
  case 0x138: // wave_shr:1
    return I > 0 ? I - 1 : NoLane;
  case 0x13c: // wave_ror:1
    return (I + Lanes - 1) % Lanes;
  case 0x140: // row_mirror
    return I ^ 15;
  case 0x141: // row_half_mirror
    return I ^ 7;
  case 0x142: // row_bcast:15
    return Row > 0 ? Row - 1 : NoLane;
  case 0x143: // row_bcast:31
    return I >= 32 ? 31 : NoLane;
  default:
    stop("DPP control 0x" + Twine::utohexstr(Control) + " does not exist");
  }
}

/// The lane that a ds_swizzle_b32 pattern makes lane I read.
static int swizzleSource(unsigned Pattern, unsigned I) {
  unsigned Half = I & 32, Low = Pattern & 31, Middle = Pattern >> 5 & 31;
  if (Pattern >= 0xe000) // FFT
    return Half | reverseBits(I) >> 27 >> popcount(Low) | (I & Low);
  if (Pattern >= 0xc000) { // rotate
    unsigned Moved = Pattern & 0x400 ? I - Middle : I + Middle;
    return Half | (I & Low) | (Moved & ~Low & 31);
  }
  if (Pattern >= 0x8000)
    return quadPermute(Pattern, I);
  return Half | (((I & Low) | Middle) ^ (Pattern >> 10 & 31));
}

void exchange(const Site &S, const Target &T, const ExchangeColumns &Values,
              LaneMask Active) {
  // Copies, which no result can overwrite.
  const auto Imm = S.Immediates;
  const auto Operands = Values.Operands;
  const Column Results = Values.Results;
  const unsigned First = countr_zero(Active);
  auto SetResults = [&](auto Compute) {
    forEachLane(Active, [&](unsigned I) { Results[I] = Compute(I); });
  };
  auto Read = [&](int From, unsigned Operand, uint64_t IfInactive = 0) {
    return From != NoLane && Active >> From & 1 ? Operands[Operand][From]
                                                : IfInactive;
  };
  // RDNA permutes within 32 lanes even in a wave of 64.
  const unsigned Kept = T.isRDNA() ? 32 : 0;
  auto Addressed = [&](unsigned I) -> unsigned {
    return (I & Kept) | (Operands[0][I] / 4 & (63 - Kept));
  };

  switch (S.Op) {
  case Operation::Ballot: {
    LaneMask Votes = 0;
    forEachLane(Active, [&](unsigned I) { Votes |= Operands[0][I] << I; });
    return SetResults([&](unsigned) { return Votes; });
  }
  case Operation::BackwardPermute:
    return SetResults([&](unsigned I) { return Read(Addressed(I), 1); });
  case Operation::ForwardPermute: {
    // Of several lanes that send to one, the highest wins.
    std::array<uint64_t, MaxLanes> Sent = {};
    forEachLane(Active, [&](unsigned I) { Sent[Addressed(I)] = Read(I, 1); });
    return SetResults([&](unsigned I) { return Sent[I]; });
  }
  case Operation::Swizzle:
    return SetResults(
        [&](unsigned I) { return Read(swizzleSource(Imm[0], I), 0); });
  case Operation::ReadLane:
    return SetResults(
        [&](unsigned) { return Read(Operands[1][First] % T.Lanes, 0); });
  case Operation::ReadFirstLane:
    return SetResults([&](unsigned) { return Operands[0][First]; });
  case Operation::MoveDpp:
  case Operation::UpdateDpp:
    return SetResults([&](unsigned I) {
      auto [Control, RowMask, BankMask, BoundControl] = Imm;
      uint64_t Old = Operands[0][I];
      if (!(RowMask >> I / 16 & 1) || !(BankMask >> I / 4 % 4 & 1))
        return Old;
      return Read(dppSource(Control, I, T.Lanes),
                  S.Op == Operation::UpdateDpp ? 1 : 0, BoundControl ? 0 : Old);
    });
  case Operation::MoveDpp8:
    return SetResults([&](unsigned I) {
      return Read((I & ~7U) | (Imm[0] >> 3 * (I & 7) & 7), 0);
    });
  case Operation::PermLane16:
  case Operation::PermLaneX16:
    return SetResults([&](unsigned I) {
      uint64_t Selects = Operands[2][First] | Operands[3][First] << 32;
      unsigned Row = (I & ~15U) ^ (S.Op == Operation::PermLaneX16 ? 16 : 0);
      return Read(Row | (Selects >> 4 * (I & 15) & 15), 1,
                  Imm[1] ? 0 : Operands[0][I]);
    });
  case Operation::PermLane64:
    return SetResults(
        [&](unsigned I) { return Read(T.Lanes == 64 ? I ^ 32 : I, 0); });
  case Operation::Converge:
  case Operation::Poll:
  case Operation::Barrier:
  case Operation::HostCall:
  case Operation::Matrix:
    return;
  }
}

} // namespace hipshift::sim
