// The macros of last_error.h leave ROCm's own headers intact.
//
// RUN: %amdcc --offload-arch=gfx942 --cuda-host-only -fsyntax-only -w -I%{root}/lib/Headers %s

#include "hipshift/last_error.h"

#include <hip/hip_ext.h>
#include <hipcub/hipcub.hpp>
#include <thrust/system/hip/memory_resource.h>
#include <thrust/universal_vector.h>

void allocate(float **managed, void **pinned) {
  thrust::universal_vector<int> numbers(4);
  hipMallocManaged(managed, 4);
  hipMallocManaged<float>(managed, 4, hipMemAttachHost);
  ::hipHostMalloc(pinned, 4);
}
