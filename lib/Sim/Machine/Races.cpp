//===- Races.cpp - Races between waves on LDS -----------------------------===//

#include "Sim/Machine/Races.h"
#include "llvm/Support/MathExtras.h"

namespace hipshift::sim {

void RaceDetector::attach(const char *Lds, size_t Bytes, unsigned Granule,
                          unsigned Lanes) {
  this->Lds = Lds;
  this->Granule = Granule;
  LaneBits = Log2_32(Lanes);
  if (Granule && Cells.size() < Bytes / Granule)
    Cells.resize(Bytes / Granule);
}

void RaceDetector::forget() {
  if (++Interval != 0)
    return;
  std::ranges::fill(Cells, Cell());
  Interval = 1;
}

template <typename Word>
std::optional<Race> RaceDetector::trackWords(size_t Offset, size_t Bytes,
                                             AccessKind Kind, Touch First,
                                             size_t ThreadBytes) {
  const unsigned Wave = First.Thread >> LaneBits;
  const uint32_t Own = 1U << Wave;
  Touch Now = First;
  size_t ThreadEnd = Offset + ThreadBytes;
  for (size_t End = Offset + Bytes; Offset < End; Offset += sizeof(Word)) {
    if (Offset == ThreadEnd) {
      ++Now.Thread;
      ThreadEnd += ThreadBytes;
    }
    Cell &C = Cells[Offset / sizeof(Word)];
    if (std::exchange(C.Interval, Interval) != Interval)
      C.Readers.Waves = C.Writers.Waves = C.Updaters.Waves = 0;
    Word Value;
    std::memcpy(&Value, Lds + Offset, sizeof Value);
    bool HasChanged = std::exchange(C.Value, Value) != Value;

    bool IsWrite = Kind == AccessKind::Write;
    const Users *Other = nullptr;
    if (!IsWrite || HasChanged) {
      if (C.Writers.Waves & ~Own && (IsWrite || !(C.Writers.Waves & Own)))
        Other = &C.Writers;
      else if (C.Updaters.Waves & ~Own && Kind != AccessKind::Update)
        Other = &C.Updaters;
      else if (C.Readers.Waves & ~Own && Kind != AccessKind::Read)
        Other = &C.Readers;
    }
    if (Other) {
      bool IsFirstOwn = unsigned(Other->First.Thread >> LaneBits) == Wave;
      return Race{Offset, IsFirstOwn ? Other->Second : Other->First, Now};
    }

    Users &Like = IsWrite                    ? C.Writers
                  : Kind == AccessKind::Read ? C.Readers
                                             : C.Updaters;
    if (!(Like.Waves & Own))
      (Like.Waves ? Like.Second : Like.First) = Now;
    Like.Waves |= Own;
  }
  return std::nullopt;
}

std::optional<Race> RaceDetector::track(size_t Offset, size_t Bytes,
                                        AccessKind Kind, Touch First,
                                        size_t ThreadBytes) {
  switch (Granule) {
  case 1:
    return trackWords<uint8_t>(Offset, Bytes, Kind, First, ThreadBytes);
  case 2:
    return trackWords<uint16_t>(Offset, Bytes, Kind, First, ThreadBytes);
  default:
    return trackWords<uint32_t>(Offset, Bytes, Kind, First, ThreadBytes);
  }
}

} // namespace hipshift::sim
