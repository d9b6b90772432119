// Runs expressions over edge values and seeded random operands, and prints one
// hash of the results for each. Given a file name, a program also writes every
// result there, for finding the operands on which two GPUs disagree.
#ifndef KERNELS_SWEEP_CUH
#define KERNELS_SWEEP_CUH

#include <cuda_runtime.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <type_traits>
#include <vector>

constexpr int kEdges = 32, kCases = 4096, kMaxRows = 320, kNameSize = 32;

struct Operands {
  uint64_t wide[3];
  double real[3];
  unsigned word[3];
  float single[3];
  unsigned half[3], bfloat[3]; // Two numbers each.
};

struct Results {
  int rows;
  char names[kMaxRows][kNameSize];
  uint64_t values[kMaxRows][kCases];
};

// Vendors differ in the sign and payload of a NaN, so all count as one.
__host__ __device__ inline uint64_t without_payload(uint64_t bits, int exponent,
                                                    int mantissa) {
  const uint64_t magnitude = (1ull << (exponent + mantissa)) - 1;
  return (bits & magnitude) > (magnitude >> mantissa << mantissa) ? magnitude
                                                                  : bits;
}

// One thread's column of the results.
class Column {
public:
  __device__ explicit Column(Results *results) : results(results) {}

  __device__ static int index() {
    return blockIdx.x * blockDim.x + threadIdx.x;
  }

  // An integer is extended as its type says, so a wrong signedness shows.
  __device__ __noinline__ void bits(const char *name, uint64_t value) {
    results->values[row][index()] = value;
    if (index() == 0) {
      for (int i = 0; name[i]; ++i)
        results->names[row][i] = name[i];
      results->rows = row + 1;
    }
    ++row;
  }
  __device__ void real(const char *name, float value) {
    bits(name, without_payload(__float_as_uint(value), 8, 23));
  }
  __device__ void real(const char *name, double value) {
    bits(name, without_payload(__double_as_longlong(value), 11, 52));
  }

private:
  Results *results;
  int row = 0;
};

class Generator {
public:
  // The first kEdges squared cases pair every edge value with every other.
  Operands operands(int index) {
    const int edge[3] = {index % kEdges, index / kEdges, int(next() % kEdges)};
    const bool random = index >= kEdges * kEdges;
    const int style = index % 8;
    Operands o;
    for (int k = 0; k < 3; ++k) {
      const auto number = [&](int exponent, int mantissa) {
        return random ? random_number(style, k, exponent, mantissa)
                      : edge_number(edge[k], exponent, mantissa);
      };
      o.wide[k] =
          random ? random_integer(style, 64) : edge_integer(edge[k], 64);
      o.word[k] =
          random ? random_integer(style, 32) : edge_integer(edge[k], 32);
      const uint64_t real = number(11, 52);
      const uint32_t single = number(8, 23);
      std::memcpy(&o.real[k], &real, sizeof real);
      std::memcpy(&o.single[k], &single, sizeof single);
      o.half[k] = number(5, 10);
      o.half[k] |= edge_or_random(k, 5, 10) << 16;
      o.bfloat[k] = number(8, 7);
      o.bfloat[k] |= edge_or_random(k, 8, 7) << 16;
    }
    if (random && style == 7) { // A product that its addend all but cancels.
      o.real[2] = -(o.real[0] * o.real[1]);
      o.single[2] = -(o.single[0] * o.single[1]);
    }
    return o;
  }

private:
  uint64_t next() {
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    const uint64_t mixed = (state ^ state >> 31) * 0x9e3779b97f4a7c15ull;
    return mixed ^ mixed >> 29;
  }

  static uint64_t edge_integer(int edge, int width) {
    const uint64_t top = 1ull << (width - 1);
    const uint64_t values[] = {0,          1,          2,          31,
                               32,         0x7f,       0x8000,     0xffff,
                               0x7f7f7f7f, 0x80808080, 0x7fff8000, 0x00ff7f80,
                               0x800000,   0x1010001,  65519,      top};
    return edge % 2 ? ~values[edge / 2] : values[edge / 2];
  }

  uint64_t random_integer(int style, int width) {
    const uint64_t bits = next() >> (64 - width);
    if (style < 4)
      return bits;
    const uint64_t few =
        style == 7 ? 0xff80000100000001ull >> (64 - width) : ~0ull;
    const uint64_t size = (bits & few) >> next() % width;
    return next() % 2 ? -size : size;
  }

  static uint64_t edge_number(int edge, int exponent, int mantissa) {
    const uint64_t unit = 1ull << mantissa,
                   infinity = ((1ull << exponent) - 1) * unit;
    const uint64_t one = infinity / unit / 2 * unit;
    const auto power = [&](uint64_t n) {
      return one + (exponent > 5 ? n : n / 5) * unit;
    };
    const uint64_t values[] = {0,
                               1,
                               unit - 1,
                               unit,
                               one - unit,
                               one - 1,
                               one,
                               one + 1,
                               one + unit / 2,
                               one + unit + unit / 4,
                               power(31),
                               power(32),
                               power(63),
                               infinity - 1,
                               infinity,
                               infinity + unit / 2};
    return values[edge / 2] | uint64_t(edge % 2) << (exponent + mantissa);
  }

  // Styles aim at near operands, ties, subnormal results and integer limits.
  uint64_t random_number(int style, int operand, int exponent, int mantissa) {
    const int bias = (1 << (exponent - 1)) - 1;
    uint64_t fraction = next() >> (64 - mantissa),
             power = bias - 4 + next() % 9;
    if (style == 0)
      power = next() >> (64 - exponent);
    if (style == 1 && operand != 1)
      power = next() % 6;
    if (style == 2)
      power = bias + next() % (exponent > 5 ? 66 : 16);
    if (style == 3 || style == 4) {
      const int dropped =
          mantissa - 1 - next() % (mantissa < 12 ? mantissa : 12);
      fraction = fraction >> dropped << dropped | (style == 4);
      power = exponent > 5 ? bias - 26 + next() % 44 : next() % 31;
    }
    if (style == 5 && operand == 2)
      power = next() % bias;
    return ((next() % 2 << exponent | power) << mantissa) | fraction;
  }

  uint64_t edge_or_random(int operand, int exponent, int mantissa) {
    const int style = next() % 12;
    return style < 8 ? random_number(style, operand, exponent, mantissa)
                     : edge_number(next() % kEdges, exponent, mantissa);
  }

  uint64_t state = 2024;
};

inline void require(bool success) {
  if (!success)
    std::exit(1);
}

inline int sweep(void (*kernel)(const Operands *, Results *),
                 const char *dump) {
  Generator generator;
  std::vector<Operands> cases;
  for (int i = 0; i < kCases; ++i)
    cases.push_back(generator.operands(i));

  Operands *in = nullptr;
  Results *out = nullptr;
  require(cudaMalloc(&in, kCases * sizeof *in) == cudaSuccess);
  require(cudaMalloc(&out, sizeof *out) == cudaSuccess);
  require(cudaMemset(out, 0, sizeof *out) == cudaSuccess);
  require(cudaMemcpy(in, cases.data(), kCases * sizeof *in,
                     cudaMemcpyHostToDevice) == cudaSuccess);
  kernel<<<kCases / 128, 128>>>(in, out);
  static Results results;
  require(cudaMemcpy(&results, out, sizeof results, cudaMemcpyDeviceToHost) ==
          cudaSuccess);
  require(results.rows > 0 && results.rows <= kMaxRows);

  for (int row = 0; row < results.rows; ++row) {
    unsigned long long hash = 14695981039346656037ull;
    for (const uint64_t value : results.values[row]) {
      hash = (hash ^ value) * 1099511628211ull;
      hash ^= hash >> 32;
    }
    std::printf("%-28s %016llx\n", results.names[row], hash);
  }
  if (dump) {
    std::FILE *file = std::fopen(dump, "wb");
    require(file && std::fwrite(cases.data(), sizeof(Operands), kCases, file) ==
                        kCases);
    require(std::fwrite(results.values, sizeof results.values[0], results.rows,
                        file) > 0);
    require(std::fclose(file) == 0);
  }
  return 0;
}

#endif // KERNELS_SWEEP_CUH
