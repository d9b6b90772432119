// The constructors, assignments, conversions and operators of the small
// floating-point classes. Each line has a hash for the device and for the host.
#include "sweep.cuh"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

struct Cells {
  uint64_t *values;
  const char **names; // Only on the host.
  int rows = 0;

  __host__ __device__ __noinline__ void bits(const char *name, uint64_t value) {
    if (names)
      names[rows] = name;
    values[rows++ * kCases] = value;
  }
};

__host__ __device__ uint64_t bits_of(__half x) {
  return without_payload(__half_raw(x).x, 5, 10);
}
__host__ __device__ uint64_t bits_of(__nv_bfloat16 x) {
  return without_payload(__nv_bfloat16_raw(x).x, 8, 7);
}
__host__ __device__ uint64_t bits_of(__half2 p) {
  const __half2_raw raw = p;
  return without_payload(raw.x, 5, 10) | without_payload(raw.y, 5, 10) << 16;
}
__host__ __device__ uint64_t bits_of(__nv_bfloat162 p) {
  const __nv_bfloat162_raw raw = p;
  return without_payload(raw.x, 8, 7) | without_payload(raw.y, 8, 7) << 16;
}
__host__ __device__ uint64_t bits_of(double x) {
  uint64_t bits;
  memcpy(&bits, &x, sizeof bits);
  return without_payload(bits, 11, 52);
}

template <class Half, class T>
__host__ __device__ void built(Cells &out, const char *name, T x) {
  const Half initialised = x;
  Half sum = 1.0f;
  sum += x;
  out.bits(name, bits_of(Half(x)) | bits_of(initialised) << 16 |
                     bits_of(sum) << 32);
}

template <class Half, class T>
__host__ __device__ void assigned(Cells &out, const char *name, T x) {
  Half result;
  result = x;
  out.bits(name, bits_of(result));
}

template <class Int, class Half>
__host__ __device__ void converted(Cells &out, const char *name, Half x) {
  const Int implicit = x;
  out.bits(name, static_cast<Int>(x) * 3ull + implicit);
}

template <class T> __host__ __device__ void operators(Cells &out, T a, T b) {
  out.bits("+ -", bits_of(a + b) | bits_of(a - b) << 32);
  out.bits("* /", bits_of(a * b) | bits_of(a / b) << 32);
  out.bits("signs", bits_of(+a) | bits_of(-a) << 32);
  T c = a, d = a;
  out.bits("+= -=", bits_of(c += b) | bits_of(d -= b) << 32);
  c = d = a;
  out.bits("*= /=", bits_of(c *= b) | bits_of(d /= b) << 32);
  c = d = a;
  out.bits("prefix", bits_of(++c) | bits_of(--d) << 32);
  out.bits("postfix", bits_of(c++) | bits_of(d--) << 32);
  out.bits("after postfix", bits_of(c) | bits_of(d) << 32);
  out.bits("comparisons", (a == b) | (a != b) << 1 | (a < b) << 2 |
                              (a <= b) << 3 | (a > b) << 4 | (a >= b) << 5);
}

template <class Half, class Pair, class Raw, class RawPair, class Other>
__host__ __device__ void family(Cells &out, const Operands &o,
                                const unsigned *halves) {
  const auto low = [&](int i) { return (unsigned short)halves[i]; };
  const auto high = [&](int i) { return (unsigned short)(halves[i] >> 16); };
  const Half a = Raw{low(0)}, b = Raw{low(1)};
  const Pair p = RawPair{low(0), high(0)}, q = RawPair{low(1), high(1)};
  const unsigned word = o.word[0];
  const uint64_t wide = o.wide[0];

  out.bits("from raw", bits_of(a) | bits_of(p) << 16);
  built<Half>(out, "from signed char", (signed char)word);
  built<Half>(out, "from short", (short)word);
  built<Half>(out, "from unsigned short", (unsigned short)word);
  built<Half>(out, "from int", (int)word);
  built<Half>(out, "from unsigned", word);
  built<Half>(out, "from long", (long)wide);
  built<Half>(out, "from unsigned long", (unsigned long)wide);
  built<Half>(out, "from long long", (long long)wide);
  built<Half>(out, "from unsigned long long", (unsigned long long)wide);
  built<Half>(out, "from float", o.single[0]);
  built<Half>(out, "from double", o.real[0]);
  assigned<Half>(out, "= raw", Raw{high(2)});
  assigned<Pair>(out, "= raw pair", RawPair{low(2), high(2)});
  assigned<Half>(out, "= short", (short)word);
  assigned<Half>(out, "= unsigned short", (unsigned short)word);
  assigned<Half>(out, "= int", (int)word);
  assigned<Half>(out, "= unsigned", word);
  assigned<Half>(out, "= long long", (long long)wide);
  assigned<Half>(out, "= unsigned long long", (unsigned long long)wide);
  assigned<Half>(out, "= float", o.single[0]);
  assigned<Half>(out, "= double", o.real[0]);
  converted<bool>(out, "to bool", a);
  converted<char>(out, "to char", a);
  converted<signed char>(out, "to signed char", a);
  converted<unsigned char>(out, "to unsigned char", a);
  converted<short>(out, "to short", a);
  converted<unsigned short>(out, "to unsigned short", a);
  converted<int>(out, "to int", a);
  converted<unsigned>(out, "to unsigned", a);
  converted<long>(out, "to long", a);
  converted<unsigned long>(out, "to unsigned long", a);
  converted<long long>(out, "to long long", a);
  converted<unsigned long long>(out, "to unsigned long long", a);
  out.bits("to float", bits_of(double(float(a))));
  out.bits("to the other", bits_of(Other(a)));
  out.bits("pair of numbers", bits_of(Pair((int)word, o.real[0])));

  operators(out, a, b);
  operators(out, p, q);
  out.bits("hmax hmin", bits_of(__hmax(a, b)) | bits_of(__hmin(a, b)) << 32);
  out.bits("hmax_nan hmin_nan",
           bits_of(__hmax_nan(a, b)) | bits_of(__hmin_nan(a, b)) << 32);
  out.bits("hmax2 hmin2",
           bits_of(__hmax2(p, q)) | bits_of(__hmin2(p, q)) << 32);
}

template <class One, class Two, class Four>
__host__ __device__ void eight_bits(Cells &out, const Operands &o) {
  const unsigned word = o.word[0];
  const uint64_t wide = o.wide[0];
  out.bits("fp8 from 16 bits",
           One((short)word).__x | One((unsigned short)word).__x << 8);
  out.bits("fp8 from 32 bits", One((int)word).__x | One(word).__x << 8);
  out.bits("fp8 from long",
           One((long)wide).__x | One((unsigned long)wide).__x << 8);
  out.bits("fp8 from long long",
           One((long long)wide).__x | One((unsigned long long)wide).__x << 8);

  // Without NaN, whose bits are the vendor's choice.
  const double x = o.real[0] == o.real[0] ? o.real[0] : 1;
  const double y = o.real[1] == o.real[1] ? o.real[1] : 2;
  const __nv_bfloat162 p(x, y), q(y, -x);
  out.bits("fp8x2 from pairs", Two(p).__x | Two(make_double2(x, y)).__x << 16);
  out.bits("fp8x4 from bfloat162", Four(p, q).__x);
  out.bits("fp8x4 from double4", Four(double4{x, y, -y, 1}).__x);

  One one;
  one.__x = word;
  out.bits("fp8 to char", static_cast<char>(one));
  out.bits("fp8 to unsigned short", static_cast<unsigned short>(one));
  out.bits("fp8 to long", static_cast<long>(one));
  out.bits("fp8 to unsigned long", static_cast<unsigned long>(one));
  out.bits("fp8 to double", bits_of(static_cast<double>(one)));
}

__host__ __device__ void evaluate(Cells &out, const Operands &o) {
  family<__half, __half2, __half_raw, __half2_raw, __nv_bfloat16>(out, o,
                                                                  o.half);
  family<__nv_bfloat16, __nv_bfloat162, __nv_bfloat16_raw, __nv_bfloat162_raw,
         __half>(out, o, o.bfloat);
  eight_bits<__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3>(out, o);
  eight_bits<__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2>(out, o);
}

__global__ void on_device(const Operands *in, uint64_t *values) {
  Cells out{values + Column::index(), nullptr};
  evaluate(out, in[Column::index()]);
}

unsigned long long hash_of(const uint64_t *row) {
  unsigned long long hash = 14695981039346656037ull;
  for (int i = 0; i < kCases; ++i) {
    hash = (hash ^ row[i]) * 1099511628211ull;
    hash ^= hash >> 32;
  }
  return hash;
}

int main() {
  Operands *in;
  uint64_t *device;
  std::vector<uint64_t> host(kMaxRows * kCases);
  require(cudaMallocManaged(&in, kCases * sizeof *in) == cudaSuccess);
  require(cudaMallocManaged(&device, host.size() * 8) == cudaSuccess);
  const char *names[kMaxRows] = {};
  Generator generator;
  for (int i = 0; i < kCases; ++i) {
    in[i] = generator.operands(i);
    if (i % 16 == 5) { // Just beside a tie of bfloat16, which a float hides.
      const int beside = i % 32 == 5 ? 1 : -1;
      in[i].word[0] = (in[i].word[0] >> 23 << 23 | 0x40400000) + beside;
      in[i].wide[0] = (in[i].wide[0] >> 55 << 55 | 0x404ull << 52) + beside;
    }
    Cells out{&host[i], names};
    evaluate(out, in[i]);
  }
  on_device<<<kCases / 128, 128>>>(in, device);
  require(cudaDeviceSynchronize() == cudaSuccess);
  for (int row = 0; names[row]; ++row)
    std::printf("%-24s %016llx %016llx\n", names[row],
                hash_of(device + row * kCases), hash_of(&host[row * kCases]));
}
