// Vector types as CUDA has them: plain structs, with the program's own operators.
#include <cuComplex.h>
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>

#define CHECK(call) do { if ((call) != cudaSuccess) std::exit(1); } while (0)

#define INLINE inline __host__ __device__

INLINE cuComplex operator*(cuComplex a, cuComplex b) { return cuCmulf(a, b); }
INLINE cuComplex operator+(cuComplex a, float real) { return {a.x + real, a.y}; }
INLINE void operator*=(cuComplex& a, cuComplex b) { a = a * b; }
INLINE uint3 operator+(uint3 a, uint3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
INLINE uint3 operator*(uint3 a, uint3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

template <class T> INLINE T cube(T a) { return a * a * a; }
template <class T> INLINE T nothing() { T zero = {0}; return zero; }
template <class T> INLINE int4 lift(T x) { return int4{x}; }

enum Row { Short, Copied, Named, Elided, Nested, Generic, Bound, Complex, Position, Extent, Neighbour, Address, Rows };
static const char* const names[Rows] = {"short",   "copied",  "named",    "elided", "nested",    "generic",
                                        "bound",   "complex", "position", "extent", "neighbour", "address"};

struct Segment { int2 ends[2]; int weight; };
__constant__ int2 steps[] = {1, 2, 3, 4, 5};

__global__ void values(int4* out, int seven) {
  out[Short] = int4{seven};
  const int4 copied = {seven, seven + 1};
  out[Copied] = copied;
  const int4 named = {.y = seven, .w = 9};
  out[Named] = named;
  out[Elided] = {steps[0].y, steps[1].x, steps[2].x, steps[2].y};
  const Segment segment = {1, 2, seven};
  out[Nested] = {segment.ends[0].y, segment.ends[1].x, segment.ends[1].y, segment.weight};
  out[Generic] = lift(seven + nothing<int>() + nothing<int3>().z);

  int2 pair = {seven, 2};
  auto& [first, second] = pair;
  auto [old_first, old_second] = pair;
  first += second;
  old_second = 11;
  out[Bound] = {pair.x, pair.y, old_first, old_second};

  cuComplex z{float(seven)};
  z *= make_cuComplex(1, 2);
  const cuComplex w = cube(z + 1);
  out[Complex] = {int(z.x), int(z.y), int(w.x), int(w.y)};
}

// A copy of threadIdx is a value, which another thread can read.
template <class Index> __device__ unsigned neighbour(Index own) {
  __shared__ Index all[24];
  const unsigned rank = (own.z * 3 + own.y) * 4 + own.x;
  all[rank] = own;
  __syncthreads();
  const Index other = all[(rank + 7) % 24];
  return other.z * 100 + other.y * 10 + other.x;
}

__global__ void indices(int4* out) {
  const uint3 at = blockIdx * blockDim + threadIdx;
  auto extent = blockDim;
  extent.x *= gridDim.x;
  const dim3 last = at;
  const unsigned seen = neighbour(threadIdx);
  if (last.x == 6 && last.y == 4 && last.z == 1) {
    out[Position] = {int(at.x), int(at.y), int(at.z)};
    out[Extent] = {int(extent.x), int(extent.y), int(extent.z)};
    out[Neighbour] = int4{int(seen)};
  }
}

int main() {
  int4 *out = nullptr, host[Rows] = {0};
  CHECK(cudaMalloc(&out, sizeof host));
  CHECK(cudaMemset(out, 0, sizeof host));
  values<<<1, 1>>>(out, 7);
  const uint3 blocks = {2, 2, 1};
  indices<<<blocks, dim3(4, 3, 2)>>>(out);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost));

  // A handle is an integer, so it can be taken apart and put together again.
  cudaTextureObject_t handle = 0x1200000034;
  handle += 5;
  const cudaTextureObject_t next = handle + 16;
  host[Address] = {int(handle >> 32), int(handle & 255), int(next - handle), int(next % 7)};

  for (int row = 0; row < Rows; ++row)
    std::printf("%-10s %d %d %d %d\n", names[row], host[row].x, host[row].y, host[row].z, host[row].w);
  CHECK(cudaFree(out));
}
