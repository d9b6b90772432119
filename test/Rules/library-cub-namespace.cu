// RUN: check-rule %s %t
// RUN: echo 'namespace cub { int f(); } int x = cub::f();' > %t-own.cu
// RUN: hipshift translate %t-own.cu | FileCheck %s --check-prefix=OWN
// OWN: namespace cub { int f(); } int x = cub::f();

// CHECK: #include <hipcub/hipcub.hpp>
// CHECK-NOT: #include <{{.*}}cub/
#include <cub/block/block_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/util_allocator.cuh>

// CHECK: namespace primitives = hipcub;
// CHECK-NEXT: using namespace ::hipcub;
// CHECK-NEXT: namespace hipcub { struct Extra; }
namespace primitives = cub;
using namespace ::cub;
namespace cub { struct Extra; }

// CHECK: #if HIPSHIFT_CUB_VERSION < 101300
#if CUB_VERSION < 101300
#error too old
#endif

// CHECK: using Reduce = hipcub::BlockReduce<int, 64>;
// CHECK-NEXT: int cub = HIPCUB_MAX(*v, 1);
__global__ void sum(int *v) {
  {
    using Reduce = cub::BlockReduce<int, 64>;
    int cub = CUB_MAX(*v, 1);
    __shared__ Reduce::TempStorage storage;
    *v = Reduce(storage).Sum(cub);
  }
}

// CHECK: HIPSHIFT_CUB_DEBUG_EXIT(pool.DeviceFree(p));
void release(primitives::CachingDeviceAllocator &pool, void *p) { CubDebugExit(pool.DeviceFree(p)); }

// CHECK: int own() { return cub::own() + mine::cub::own(); }
namespace mine {
namespace cub { int own(); }
int own() { return cub::own() + mine::cub::own(); }
} // namespace mine

#ifdef WITH_PTX_VERSION
// DIAG: warning: 'cub::PtxVersion' has no counterpart
void version(int &v) { cub::PtxVersion(v); }
#endif
