//===- AccessState.cpp - The accesses of a wave that need help ------------===//

#include "Sim/Machine/AccessState.h"
#include "Sim/Machine/Services.h"
#include "Sim/Machine/Workgroup.h"
#include "llvm/Support/Endian.h"

namespace hipshift::sim {

static char *addressOf(const WaveAccess &A, char *Base, const char *Indices,
                       unsigned Position, uint64_t Bias = 0) {
  using namespace support::endian;
  if (A.Index == WaveAccess::None)
    return Base;
  if (A.Index == WaveAccess::Long)
    return Base + A.Scale * (read64le(Indices + 8 * Position) + Bias);
  uint32_t Index = read32le(Indices + 4 * Position) + Bias;
  return Base + A.Scale * (A.Index == WaveAccess::Signed
                               ? uint64_t(int32_t(Index))
                               : uint64_t(Index));
}

static bool isInWindow(const Window &W, const char *Address,
                       uint32_t Alignment) {
  return rotr(reinterpret_cast<uintptr_t>(Address) - W.Begin,
              countr_zero(Alignment)) < W.LaneStarts;
}

static void moveWindow(Window &W, StringRef Extent, uint64_t Bytes,
                       uint32_t Alignment) {
  auto End = reinterpret_cast<uintptr_t>(Extent.end());
  W.Begin = alignTo(reinterpret_cast<uintptr_t>(Extent.begin()), Alignment);
  auto Starts = [&](uint64_t Size) {
    return W.Begin + Size <= End ? (End - Size - W.Begin) / Alignment + 1 : 0;
  };
  W.LaneStarts = Starts(Bytes);
  W.ChunkStarts = Starts(ChunkLanes * Bytes);
}

void service::admit(AccessState &S, const WaveAccess &A, const char *Address,
                    uint64_t Position) {
  Lane &L = S.Lanes[Position];
  checkAccess(L, Address, A.Bytes, A.Check);
  // Finding an allocation takes a lock, and some accesses hop between many.
  constexpr uint64_t EagerMoves = 8, MissesPerMove = 256;
  Window &W = S.Windows[A.Number];
  ++W.Misses;
  if (W.Misses > EagerMoves && W.Misses % MissesPerMove)
    return;
  const Access &Checked = L.Owner->kernel().Accesses[A.Check];
  moveWindow(W, L.Owner->extentAround(Address, Checked), A.Bytes,
             Checked.Alignment);
}

/// Size is a constant, or else 0.
template <size_t Size>
static void moveElements(AccessState &S, const WaveAccess &A, char *Base,
                         unsigned First, LaneMask Active) {
  size_t Bytes = Size ? Size : A.Bytes;
  bool IsChecked = A.Check != WaveAccess::Unchecked;
  uint32_t Alignment =
      IsChecked ? S.Lanes->Owner->kernel().Accesses[A.Check].Alignment : 1;
  forEachLane(Active, [&](unsigned I) {
    char *Address = addressOf(A, Base, S.Indices, I);
    if (IsChecked && !isInWindow(S.Windows[A.Number], Address, Alignment))
      service::admit(S, A, Address, First + I);
    if (A.IsWrite)
      std::memcpy(Address, S.Data + I * Bytes, Bytes);
    else
      std::memcpy(S.Data + I * Bytes, Address, Bytes);
  });
}

void service::moveChunk(AccessState &S, const WaveAccess &A, char *Base,
                        uint64_t First, uint64_t Active) {
  (A.Bytes == 4   ? moveElements<4>
   : A.Bytes == 8 ? moveElements<8>
                  : moveElements<0>)(S, A, Base, First, Active);
}

void service::trackWave(AccessState &S, const WaveAccess &A, char *Base,
                        const char *Indices, uint64_t Bias, LaneMask Active) {
  // Neighbours with adjacent addresses are tracked as one range.
  while (Active) {
    unsigned First = countr_zero(Active), Count = 1;
    unsigned InRow = countr_one(Active >> First);
    const char *Begin = addressOf(A, Base, Indices, First, Bias);
    while (Count < InRow && addressOf(A, Base, Indices, First + Count, Bias) ==
                                Begin + size_t(Count) * A.Bytes)
      ++Count;
    S.Lanes[First].Owner->track(S.Lanes[First], Begin, A.Bytes, Count, A.Check);
    Active &= maskTrailingZeros<LaneMask>(First + Count);
  }
}

} // namespace hipshift::sim
