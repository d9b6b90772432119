// What the kernels of a generated program share. Its arguments name the kernels to run; the default is all.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

namespace cg = cooperative_groups;

constexpr int Fields = 6, Rows = 4096, Operands = 256;

struct alignas(16) Memory {
  unsigned words[Operands];
  unsigned long long longs[Operands];
  float floats[Operands];
  double doubles[Operands];
  __half halves[Operands];
  __nv_bfloat16 bfloats[Operands];
  // Each field gives four digits of the hash, so that a difference points to a few statements.
  unsigned out[Fields][Rows];
};

__host__ __device__ inline unsigned mix(unsigned x) {
  x = (x ^ x >> 15) * 0x2c1b3c6du + 0x9e3779b9u;
  x = (x ^ x >> 13) * 0x297a2d39u;
  return x ^ x >> 16;
}

// An integer is widened, so that its signedness shows. All NaNs count as one.
template <class T> __device__ unsigned long long bits(T x) { return x; }
__device__ inline unsigned long long unless_nan(unsigned long long x, unsigned long long sign,
                                                unsigned long long infinity) {
  return (x & ~sign) > infinity ? sign - 1 : x;
}
__device__ inline unsigned long long bits(float x) { return unless_nan(__float_as_uint(x), 1u << 31, 0x7f800000); }
__device__ inline unsigned long long bits(double x) {
  return unless_nan(__double_as_longlong(x), 1ull << 63, 0x7ffull << 52);
}
__device__ inline unsigned long long bits(__half x) { return unless_nan(__half_as_ushort(x), 0x8000, 0x7c00); }
__device__ inline unsigned long long bits(__nv_bfloat16 x) {
  return unless_nan(__bfloat16_as_ushort(x), 0x8000, 0x7f80);
}
__device__ inline unsigned long long bits(__half2 x) { return bits(__low2half(x)) << 16 | bits(__high2half(x)); }
__device__ inline unsigned long long bits(__nv_bfloat162 x) {
  return bits(__low2bfloat16(x)) << 16 | bits(__high2bfloat16(x));
}

struct Result {
  unsigned &word;

  template <class T> __device__ unsigned add(T value) const {
    const unsigned long long x = bits(value);
    const unsigned folded = (unsigned)x + (unsigned)(x >> 32) * 0x9e3779b1u;
    word = (word ^ word >> 15) * 0x2c1b3c6du + folded + 1;
    return folded;
  }
};

// A float of any format. Most are near 1, or near an edge: of the format, of an integer's range, or of rounding.
static unsigned long long some_float(unsigned seed, int exponent_bits, int fraction_bits) {
  const unsigned r = mix(seed), s = mix(r);
  const int top = (1 << exponent_bits) - 1, bias = top / 2;
  const int powers[] = {-25, -24, -15, -14, -1, 0, 7, 8, 11, 15, 16, 23, 24, 30, 31, 32, 62, 63, 64, 127};
  const int exponents[] = {0, top, (int)(s % top), bias + powers[s % 20], bias + powers[s % 20]};
  const int exponent = r % 10 < 5 ? exponents[r % 10] : bias - 3 + (int)(s % 10);
  const unsigned long long ones = (1ull << fraction_bits) - 1, noise = ((unsigned long long)mix(s) << 32 | s) & ones;
  const unsigned long long tie = noise & ~(ones >> (s >> 8) % 12);
  const unsigned long long fractions[] = {0, 0, ones, noise, noise, tie, tie, tie | 1};
  const unsigned long long head = (r >> 31) << exponent_bits | (exponent < 0 ? 0 : exponent > top ? top - 1 : exponent);
  return head << fraction_bits | fractions[r >> 8 & 7];
}

// Random bits, a small number, or one next to a power of two or a tie of rounding.
static unsigned long long some_integer(unsigned seed, int width) {
  const unsigned r = mix(seed), s = mix(r);
  const unsigned long long noise = (unsigned long long)mix(s) << 32 | s, power = 1ull << s % width;
  const unsigned long long forms[] = {noise,     noise,           noise % power, s % 3,
                                      s % 300,   power + s / 64 % 3 - 1, (1ull << (width - 1)) - s % 2,
                                      power + (power >> (s & 256 ? 8 : 11)) + 1};
  return r & 24 ? forms[r % 8] : 0 - forms[r % 8];
}

static void fill(Memory &m, unsigned seed) {
  memset((void *)&m, 0, sizeof m);
  for (int i = 0; i < Operands; ++i) {
    const unsigned own = mix(seed) + i * 8;
    const unsigned long long floats[] = {some_float(own, 8, 23), some_float(own + 1, 11, 52),
                                         some_float(own + 2, 5, 10), some_float(own + 3, 8, 7)};
    memcpy(&m.floats[i], &floats[0], 4);
    memcpy(&m.doubles[i], &floats[1], 8);
    memcpy((void *)&m.halves[i], &floats[2], 2);
    memcpy((void *)&m.bfloats[i], &floats[3], 2);
    m.words[i] = (unsigned)some_integer(own + 4, 32);
    m.longs[i] = some_integer(own + 5, 64);
  }
}

struct Entry {
  int label;
  unsigned seed;
  void (*launch)(Memory *);
};

static void run(const Entry &entry, Memory *device) {
  static Memory host;
  fill(host, entry.seed);
  // A kernel that hangs ends the program after some seconds of CPU time.
  const itimerval limit = {{0, 0}, {2, 0}};
  setitimer(ITIMER_PROF, &limit, nullptr);
  cudaMemcpy(device, &host, sizeof host, cudaMemcpyHostToDevice);
  entry.launch(device);
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
  if (status != cudaSuccess) {
    fprintf(stderr, "error: %s\n", cudaGetErrorString(status));
    exit(1);
  }
  printf("%d ", entry.label);
  for (const auto &field : host.out) {
    unsigned hash = 0;
    for (unsigned word : field) hash = mix(hash + word);
    printf("%04x", hash >> 16);
  }
  printf("\n");
  fflush(stdout);
}

template <int Count> static int run_named(const Entry (&entries)[Count], int argc, char **argv) {
  Memory *device;
  cudaMalloc(&device, sizeof(Memory));
  for (const Entry &entry : entries) {
    bool is_named = argc == 1;
    for (int i = 1; i < argc; ++i) is_named |= atoi(argv[i]) == entry.label;
    if (is_named) run(entry, device);
  }
  return 0;
}
