//===- Target.cpp - The GPUs that can be simulated ------------------------===//

#include "Sim/Device/Target.h"
#include "Targets/GpuTable.h"
#include "llvm/Support/MathExtras.h"

namespace hipshift::sim {

constexpr uint64_t GiB = 1 << 30;

constexpr std::pair<StringRef, Board> Boards[] = {
#define BOARD(Name, Units, Memory, Clock, MemoryClock, Bus, L2)                \
  {Name, {Units, (Memory) * GiB, Clock, MemoryClock, Bus, (L2) << 20}},
#include "Targets/Boards.def"
};

static Board boardOf(const Gpu &Processor) {
  for (const auto &[Name, Sizes] : reverse(Boards))
    if (findGpu(Name) <= &Processor)
      return Sizes;
  return Boards[0].second;
}

static const Gpu *processorFor(StringRef Target) {
  for (StringRef Name : make_first_range(Boards))
    if (findGpu(Name)->runs(Target))
      return findGpu(Name);
  return findGpu(Target);
}

Target getTarget(StringRef Id, StringRef Features) {
  auto [Name, Suffixes] = Id.split(':');
  const Gpu *Processor = processorFor(Name);
  if (!Processor)
    stop("'" + Name + "' is not an AMD GPU architecture that hipshift knows");
  // After "gfx" come the major version, and a digit each for the minor version
  // and the stepping.
  int Version = 0;
  Processor->Name.drop_front(3).drop_back().getAsInteger(10, Version);
  unsigned Lanes =
      Features.contains("+wavefrontsize64") ? 64 : Processor->WavefrontSize;
  // Where the code leaves a feature open, it is as on most machines.
  bool UsesXnack = Features.contains("+xnack") || Suffixes.contains("xnack+");
  bool UsesSramEcc = Processor->HasSramEcc && !Features.contains("-sramecc") &&
                     !Suffixes.contains("sramecc-");
  return {*Processor, boardOf(*Processor), Version / 10, Version % 10,
          Lanes,      UsesXnack,           UsesSramEcc};
}

std::string Target::id() const {
  std::string Id = Name.str();
  if (HasSramEcc)
    Id += UsesSramEcc ? ":sramecc+" : ":sramecc-";
  if (HasXnack)
    Id += UsesXnack ? ":xnack+" : ":xnack-";
  return Id;
}

unsigned groupsPerUnit(const Target &T, unsigned Threads, uint64_t LdsBytes) {
  uint64_t Groups = MaxUnitThreads / alignTo(Threads, T.Lanes);
  return LdsBytes ? std::min(Groups, T.SharedMemoryBytes / LdsBytes) : Groups;
}

} // namespace hipshift::sim
