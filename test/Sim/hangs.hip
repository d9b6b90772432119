// A signal that ends a launch gets a report of where each wave is.
//
// RUN: sim-build gfx942 %t %s
// RUN: sh -c '"$0" 2>&1; echo "status $?"' %t | FileCheck %s --match-full-lines

#include "Inputs/expect.h"

#include <csignal>
#include <thread>
#include <unistd.h>

__global__ void endless(volatile unsigned *count) {
  __syncthreads();
  if (threadIdx.x / 64 == 2)
    for (unsigned round = 1;; round += 2) *count = round;
  __syncthreads();
}
// CHECK:      hipshift-sim: note: kernel endless(unsigned int volatile*) was running at the signal 'Terminated':
// CHECK-NEXT:   block (0,0,0), waves 0-1: waiting for the others at {{.*}}hangs.hip:[[#@LINE-3]]
// CHECK-NEXT:   block (0,0,0), wave 2: running at {{.*}}hangs.hip:[[#@LINE-5]]
// CHECK:      status 143

int main() {
  volatile unsigned *count = managed<unsigned>(1);
  std::thread([=] {
    while (*count < 100)
      std::this_thread::yield();
    kill(getpid(), SIGTERM);
  }).detach();
  endless<<<1, 192>>>(count);
  OK(hipDeviceSynchronize());
}
