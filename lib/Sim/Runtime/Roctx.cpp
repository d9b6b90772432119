//===- Roctx.cpp - Markers for a profiler that is not there ---------------===//

#include <atomic>
#include <cstdint>

static int &openRanges() {
  static thread_local int Count = 0;
  return Count;
}

// NOLINTBEGIN(readability-identifier-naming): the names are ROCTx's.
extern "C" {

uint32_t roctx_version_major() { return 4; }
uint32_t roctx_version_minor() { return 1; }

void roctxMarkA(const char *) {}

int roctxRangePushA(const char *) { return openRanges()++; }
int roctxRangePop() { return openRanges() ? --openRanges() : -1; }

uint64_t roctxRangeStartA(const char *) {
  static std::atomic<uint64_t> Started = 0;
  return ++Started;
}
void roctxRangeStop(uint64_t) {}
}
// NOLINTEND(readability-identifier-naming)
