// RUN: check-rule %s %t

#include <cuda_profiler_api.h>
#include <cuda_runtime.h>

void f(int *version) {
  // DIAG: :[[@LINE+2]]:3: warning: 'hipProfilerStart' differs from 'cudaProfilerStart': on AMD this returns hipErrorNotSupported
  // CHECK: hipProfilerStart();
  cudaProfilerStart();
  cudaDeviceSynchronize();
  cudaProfilerStop();
  // DIAG: warning: 'hipDriverGetVersion' differs from 'cudaDriverGetVersion'
  cudaDriverGetVersion(version);
}
