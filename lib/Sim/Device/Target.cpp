//===- Target.cpp - The GPUs that can be simulated ------------------------===//

#include "Sim/Device/Target.h"
#include "llvm/Support/MathExtras.h"

namespace hipshift::sim {

constexpr uint64_t GiB = 1 << 30;

// Instinct MI210, Instinct MI300X and Radeon RX 7900 XTX.
constexpr Target Targets[] = {
    {"gfx90a", ":sramecc+:xnack-", 9, 0, 64, 104, 64 * GiB, 1'700'000,
     1'600'000, 4096, 8 << 20},
    {"gfx942", ":sramecc+:xnack-", 9, 4, 64, 304, 192 * GiB, 2'100'000,
     1'300'000, 8192, 4 << 20},
    {"gfx1100", "", 11, 0, 32, 48, 24 * GiB, 2'300'000, 1'250'000, 384,
     6 << 20},
};

Target getTarget(StringRef Name) {
  for (const Target &T : Targets)
    if (T.Name == Name)
      return T;
  stop("target '" + Name + "' is not simulated; use gfx90a, gfx942 or gfx1100");
}

unsigned groupsPerUnit(const Target &T, unsigned Threads, uint64_t LdsBytes) {
  uint64_t Groups = MaxUnitThreads / alignTo(Threads, T.Lanes);
  return LdsBytes ? std::min(Groups, MaxLdsBytes / LdsBytes) : Groups;
}

} // namespace hipshift::sim
