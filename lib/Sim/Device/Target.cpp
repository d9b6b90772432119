//===- Target.cpp - The GPUs that can be simulated ------------------------===//

#include "Sim/Device/Target.h"
#include "Targets/GpuTable.h"
#include "llvm/Support/MathExtras.h"

namespace hipshift::sim {

constexpr uint64_t GiB = 1 << 30;

/// In the order of the table of targets. A processor that is missing here gets
/// the board before it.
constexpr std::pair<StringRef, Board> Boards[] = {
    // Instinct MI50, MI100, MI210, MI300X and MI355X.
    {"gfx906", {60, 32 * GiB, 1'725'000, 1'000'000, 4096, 4 << 20}},
    {"gfx908", {120, 32 * GiB, 1'502'000, 1'200'000, 4096, 8 << 20}},
    {"gfx90a", {104, 64 * GiB, 1'700'000, 1'600'000, 4096, 8 << 20}},
    {"gfx942", {304, 192 * GiB, 2'100'000, 1'300'000, 8192, 4 << 20}},
    {"gfx950", {256, 288 * GiB, 2'400'000, 2'000'000, 8192, 4 << 20}},
    // Radeon RX 5700 XT, RX 6800 XT, RX 7900 XTX, 8060S and RX 9070 XT.
    {"gfx1010", {20, 8 * GiB, 1'905'000, 875'000, 256, 4 << 20}},
    {"gfx1030", {36, 16 * GiB, 2'250'000, 1'000'000, 256, 4 << 20}},
    {"gfx1100", {48, 24 * GiB, 2'300'000, 1'250'000, 384, 6 << 20}},
    {"gfx1151", {20, 64 * GiB, 2'900'000, 1'000'000, 256, 2 << 20}},
    {"gfx1201", {32, 16 * GiB, 2'400'000, 1'258'000, 256, 8 << 20}},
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
