// hipCUB and rocThrust, whose scans look back at other workgroups' results.
//
// RUN: sim-build gfx942 %t %s -- -std=c++17 -w && %t

#include "Inputs/expect.h"

#include <hipcub/block/block_scan.hpp>
#include <hipcub/device/device_scan.hpp>
#include <thrust/device_ptr.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

#include <algorithm>
#include <numeric>
#include <vector>

int main() {
  constexpr int count = 50000;
  std::vector<long long> expected(count);
  for (int i = 0; i < count; ++i)
    expected[i] = i * 2654435761u % 100003;
  long long *values = managed<long long>(count);
  std::copy(expected.begin(), expected.end(), values);

  thrust::device_ptr<long long> begin(values);
  thrust::sort(begin, begin + count, [] __device__(long long a, long long b) { return a < b; });
  thrust::inclusive_scan(begin, begin + count, begin);
  std::sort(expected.begin(), expected.end());
  std::partial_sum(expected.begin(), expected.end(), expected.begin());
  EXPECT(std::equal(expected.begin(), expected.end(), values));

  // Every wave reads the block's sum, but only the one that overwrites it uses it.
  int *ones = managed<int>(count), *sums = managed<int>(count);
  std::fill_n(ones, count, 1);
  size_t bytes = 0;
  OK(hipcub::DeviceScan::InclusiveSum(nullptr, bytes, ones, sums, count));
  OK(hipcub::DeviceScan::InclusiveSum(managed<char>(bytes), bytes, ones, sums, count));
  OK(hipDeviceSynchronize());
  EXPECT(sums[count - 1] == count);

  expect_threads(
      "block scan", 256,
      [] __device__(int t) {
        using Scan = hipcub::BlockScan<int, 256>;
        __shared__ Scan::TempStorage storage;
        Scan(storage).InclusiveSum(t, t);
        return t;
      },
      [](int t) { return t * (t + 1) / 2; });

  // The inline assembly of their cache-hinted accesses.
  short *shorts = managed<short>(8);
  expect_threads(
      "cache hints", 8,
      [=] __device__(int t) {
        asm volatile("flat_store_short %0, %1 sc0 nt\n\ts_waitcnt vmcnt(0)" ::"v"(shorts + t), "v"(-t));
        asm volatile("flat_load_sshort %0, %1 sc0" : "=v"(t) : "v"(shorts + 7 - t));
        return t;
      },
      [](int t) { return t - 7; });
}
