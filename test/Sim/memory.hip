// Address spaces, atomics, arguments, device malloc and function pointers.
//
// RUN: sim-build gfx942 %t %s && %t
// RUN: sim-build gfx1100 %t.unoptimized %s -- -O0 -g && %t.unoptimized

#include "Inputs/expect.h"

#define FLAT __attribute__((address_space(0)))
#define SHARED __attribute__((address_space(3)))
#define PRIVATE __attribute__((address_space(5)))

__global__ void layout(long long *out) {
  __shared__ char odd[3];
  extern __shared__ double dynamic[];
  volatile char *keep = odd;
  keep[threadIdx.x] = 1;
  out[0] = (char *)dynamic - odd;
  out[1] = __builtin_amdgcn_is_shared((FLAT void *)opaque<void *>(dynamic));
  out[2] = __builtin_amdgcn_is_shared((FLAT void *)opaque<void *>(out));
  out[3] = (unsigned long)opaque((SHARED double *)dynamic);

  // Both pointers have 32 bits in memory.
  int local[2] = {5, 6};
  struct {
    SHARED double *shared;
    PRIVATE int *own;
    int after;
  } packed = {(SHARED double *)dynamic, (PRIVATE int *)local, 7};
  dynamic[1] = 40;
  auto *view = opaque(&packed);
  out[5] = view->shared[1] + view->own[1] + view->after;
  out[6] = __builtin_amdgcn_is_private((FLAT void *)opaque<void *>(local));
}

struct Totals {
  int sum, least;
  unsigned wrapped;
  unsigned long long bits;
  float real;
  double by_exchange;
};

__global__ void atomics(Totals *totals) {
  __shared__ int in_block;
  in_block = 0;
  __syncthreads();
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&in_block, 1);
  atomicMin(&totals->least, -id);
  atomicInc(&totals->wrapped, 999);
  atomicOr(&totals->bits, 1ull << id % 64);
  unsafeAtomicAdd(&totals->real, 0.5f);
  auto *word = (unsigned long long *)&totals->by_exchange;
  for (unsigned long long seen = *word, assumed = ~seen; seen != assumed;) {
    assumed = seen;
    seen = atomicCAS(word, assumed, bits<unsigned long long>(bits<double>(assumed) + 1));
  }
  __syncthreads();
  if (threadIdx.x == 0)
    atomicAdd(&totals->sum, in_block);
}

struct Empty {};
struct Mixed {
  char letter;
  double real;
  short numbers[3];
};

__global__ void arguments(bool flag, Mixed mixed, Empty, char letter, float4 vector, double *out) {
  mixed.numbers[threadIdx.x] += 1; // Changes this thread's copy alone.
  out[threadIdx.x] = flag + mixed.letter + mixed.real + mixed.numbers[0] + letter + vector.w;
}

__global__ void misaligned(float *data) { *(float4 *)(data + 5) = *(float4 *)(data + 1); }

struct Shape {
  __device__ virtual ~Shape() {}
  __device__ virtual int area() const = 0;
};
struct Square : Shape {
  int side;
  __device__ Square(int side) : side(side) {}
  __device__ int area() const override { return side * side; }
};
struct Dot : Shape {
  __device__ int area() const override { return -1; }
};

__global__ void create(Shape **shapes) {
  shapes[threadIdx.x] = threadIdx.x % 2 ? (Shape *)new Square(threadIdx.x) : new Dot;
}

__device__ int numbers[] = {10, 20, 30};
__device__ struct {
  const char *name;
  int *second;
} initialized = {"name", numbers + 1};

int main() {
  long long *out = managed<long long>(7);
  layout<<<1, 1, 16>>>(out);
  OK(hipDeviceSynchronize());
  EXPECT(out[0] == 8 && out[3] == 8); // Dynamic LDS follows static LDS, aligned.
  EXPECT(out[1] == 1 && out[2] == 0 && out[6] == 1);
  EXPECT(out[5] == 53);

  Totals *totals = managed<Totals>(1);
  constexpr int threads = 500 * 100 + 100;
  atomics<<<threads / 100, 100>>>(totals);
  OK(hipDeviceSynchronize());
  EXPECT(totals->sum == threads && totals->least == 1 - threads && totals->wrapped == 100);
  EXPECT(totals->bits == ~0ull && totals->real == threads / 2 && totals->by_exchange == threads);

  double *sums = managed<double>(2);
  arguments<<<1, 2>>>(true, {2, 0.5, {10}}, {}, -100, {0, 0, 0, 1000}, sums);
  OK(hipDeviceSynchronize());
  EXPECT(sums[0] == 914.5 && sums[1] == 913.5);

  float *data = managed<float>(9);
  data[4] = 3;
  misaligned<<<1, 1>>>(data);
  OK(hipDeviceSynchronize());
  EXPECT(data[8] == 3);

  // Objects, and their vtables, outlive the kernel that made them.
  Shape **shapes = managed<Shape *>(70);
  create<<<1, 70>>>(shapes);
  expect_threads(
      "virtual calls", 70,
      [=] __device__(int t) {
        int area = shapes[t]->area();
        delete shapes[t];
        return area;
      },
      [](int t) { return t % 2 ? t * t : -1; });

  expect_threads(
      "initial values", 4, [] __device__(int t) { return initialized.name[t] + *initialized.second; },
      [](int t) { return "name"[t] + 20; });
}
