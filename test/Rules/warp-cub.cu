// RUN: env AMD_FLAGS=--cuda-device-only check-rule %s %t

#include <cub/cub.cuh>

template <class A, class B> using First = A;
namespace prim = cub;

using Sum = cub::WarpReduce<float>;
// CHECK: using Sum = hipcub::WarpReduce<float, 32>;
using Nested = First<int, prim::WarpScan<First<int, float>>>;
// CHECK: prim::WarpScan<First<int, float>, 32>>;
using Octet = cub::WarpReduce<float, 8>;
// CHECK: using Octet = hipcub::WarpReduce<float, 8>;
using Load = cub::WarpLoad<int, 4>;
// CHECK: using Load = hipcub::WarpLoad<int, 4, hipcub::WARP_LOAD_DIRECT, 32>;
using Store = cub::WarpStore<int, 4, cub::WARP_STORE_STRIPED>;
// CHECK: using Store = hipcub::WarpStore<int, 4, hipcub::WARP_STORE_STRIPED, 32>;

namespace own {
template <class T> struct WarpReduce {};
__device__ int LaneId() { return 0; }
} // namespace own
using Own = own::WarpReduce<int>;
// CHECK: using Own = own::WarpReduce<int>;

__global__ void lanes(int *p) {
  *p = cub::LaneId() + cub::LaneMaskLt() + own::LaneId() + CUB_PTX_WARP_THREADS;
  // CHECK: *p = hipshift::lane_id() + hipshift::lanemask_lt() + own::LaneId() + 32;
  *p = cub::ShuffleUp<32>(*p, 1, 0, ~0u);
  // CHECK: *p = hipshift::ShuffleUp<32>(*p, 1, 0, ~0u);
  int items[2];
  cub::LoadDirectWarpStriped(threadIdx.x, p, items);
  // DIAG: :[[@LINE-1]]:{{.*}} warning: hipCUB's 'LoadDirectWarpStriped' stripes over 64 lanes
}

__global__ void transposed(int *p) {
  int items[4];
  cub::BlockLoad<int, 96, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>().Load(p, items);
  // CHECK: BlockLoad<int, 96, 4, hipcub::BLOCK_LOAD_TRANSPOSE>()
  cub::BlockStore<int, 128, 4, cub::BLOCK_STORE_WARP_TRANSPOSE>().Store(p, items);
  // CHECK: BlockStore<int, 128, 4, hipcub::BLOCK_STORE_WARP_TRANSPOSE>()
}

template <int Threads> __global__ void anyCount(int *p) {
  int items[4];
  cub::BlockLoad<int, Threads, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>().Load(p, items);
  // CHECK: hipshift::BlockLoad<int, Threads, 4, hipcub::BLOCK_LOAD_WARP_TRANSPOSE>()
  constexpr auto Way = cub::BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED;
  cub::BlockStore<int, Threads, 4, Way>().Store(p, items);
  // CHECK: hipshift::BlockStore<int, Threads, 4, Way>()
  cub::BlockStore<int, Threads, 4, cub::BLOCK_STORE_DIRECT>().Store(p, items);
  // CHECK: hipcub::BlockStore<int, Threads, 4, hipcub::BLOCK_STORE_DIRECT>()
}
template __global__ void anyCount<96>(int *);
template __global__ void anyCount<128>(int *);

namespace gpu {
namespace inner = prim;
using cub::WarpScan;
// CHECK: using hipcub::WarpScan;
using namespace inner;
} // namespace gpu
#define LIBRARY cub
// CHECK: #define LIBRARY hipcub
#define SUMMER cub::WarpReduce
// CHECK: #define SUMMER hipshift::WarpReduce
using Chained = First<gpu::inner::WarpReduce<int>, gpu::WarpScan<int>>;
// CHECK: First<gpu::inner::WarpReduce<int, 32>, gpu::WarpScan<int, 32>>;
using ByMacro = First<LIBRARY::WarpReduce<int>, SUMMER<int>>;
// CHECK: First<LIBRARY::WarpReduce<int, 32>, SUMMER<int>>;
static_assert(std::is_same<SUMMER<int>, gpu::WarpReduce<int, 32>>::value, "");

struct Policy {
  typedef gpu::WarpReduce<int> WarpReduce;
  // CHECK: typedef gpu::WarpReduce<int, 32> WarpReduce;
};
namespace gpu {
__device__ int sum(Policy::WarpReduce::TempStorage &s) {
  typedef WarpReduce<int> WarpReduce;
  // CHECK: typedef WarpReduce<int, 32> WarpReduce;
  return WarpReduce(s).Sum(1);
  // CHECK: return WarpReduce(s).Sum(1);
}
} // namespace gpu

#define OF_INT(Class) cub::Class<int>
using Hidden = OF_INT(WarpScan);
// DIAG: :[[@LINE-1]]:{{.*}} warning: hipCUB's 'WarpScan' counts 64 lanes

#define REDUCER WarpReduce
// DIAG: :[[@LINE-1]]:{{.*}} warning: hipCUB's 'WarpReduce' counts 64 lanes
__device__ void beside_alias() { using WarpReduce = cub::REDUCER<int>; }

template <class T, int... Width> using Packed = cub::WarpScan<T, Width...>;
// CHECK: using Packed = hipshift::WarpScan<T, Width...>;
static_assert(std::is_same<Packed<int>, Packed<int, 32>>::value, "");
static_assert(!std::is_same<Packed<int>, Packed<int, 8>>::value, "");

#define SAME(name) name
namespace wrapped { using SAME(cub)::WarpReduce; }
using Imported = wrapped::WarpReduce<int>;
// CHECK: using Imported = wrapped::WarpReduce<int, 32>;

#define JOIN(a, b) a##b
__device__ unsigned pasted() {
  return prim::JOIN(Lane, Id)() + cub::JOIN(Lane, MaskLt)() + cub::JOIN(M, ax)()(1, 2);
  // CHECK: return hipshift::lane_id() + hipshift::lanemask_lt() + hipcub::JOIN(M, ax)()(1, 2);
}

// CHECK: using Dependent = typename hipcub::template WarpReduce<T, 32>;
template <class T> using Dependent = typename cub::template WarpReduce<T>;

// CHECK: using Dozen = hipshift::WarpScan<int, 12>;
using Dozen = cub::WarpScan<int, 12>;
// CHECK: using AnyWidth = hipshift::WarpReduce<int, Width>;
template <int Width> using AnyWidth = cub::WarpReduce<int, Width>;
static_assert(std::is_same<AnyWidth<8>, cub::WarpReduce<int, 8>>::value, "");

#define OPEN(name) namespace name {
#define CLOSE }
namespace app {
namespace lanes { using namespace cub; }
inline namespace v1 { using namespace ::prim; }
namespace listed { using cub::ShuffleUp, cub::WarpId; }
OPEN(hidden) using namespace cub; CLOSE
__device__ unsigned reached() {
  // CHECK: return hipshift::lane_id() + hipshift::WarpId() + hipshift::lanemask_le() + hipshift::BFE(1u, 0, 32);
  return lanes::LaneId() + listed::WarpId() + hidden::LaneMaskLe() + BFE(1u, 0, 32);
}
} // namespace app

template <int X, int Y>
// DIAG: :[[@LINE+1]]:19: warning: hipCUB's 'BlockRadixSort' is wrong in a block of several dimensions; {{.*}} [warp-cub]
using Sort = cub::BlockRadixSort<int, X, 2, cub::NullType, 4, true, cub::BLOCK_SCAN_WARP_SCANS, cudaSharedMemBankSizeFourByte, Y>;
using FlatSort = cub::BlockRadixSort<int, 64, 2>;

// CHECK: using TiledLoad = hipshift::BlockLoad<int, 16, 2, hipcub::BLOCK_LOAD_TRANSPOSE, 4>;
using TiledLoad = cub::BlockLoad<int, 16, 2, cub::BLOCK_LOAD_TRANSPOSE, 4>;
