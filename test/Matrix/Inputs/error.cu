// error WARPS > RECORDING   prints the results of floating-point products on random and extreme inputs.
// error WARPS RECORDING     compares with those, in units of the last place of |c| + sum |a b|, and fails above the bound.
#include "harness.cuh"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>

struct Format {
  int exponent, fraction, width;

  int bias() const { return (1 << (exponent - 1)) - 1; }
  int padding() const { return width - 1 - exponent - fraction; }
  int field(uint64_t bits) const { return bits >> (fraction + padding()) & ((1 << exponent) - 1); }
  long double value(uint64_t bits) const {
    const uint64_t one = 1ull << fraction, rest = bits >> padding() & (one - 1);
    const int e = field(bits);
    long double magnitude = std::ldexp((long double)(e ? one + rest : rest), std::max(e, 1) - bias() - fraction);
    if (e == (1 << exponent) - 1 && (exponent != 4 || rest == 7)) magnitude = rest ? NAN : INFINITY;
    return bits >> (width - 1) & 1 ? -magnitude : magnitude;
  }
  // NVIDIA aligns a subnormal operand as if it were the least normal number.
  long double size(uint64_t bits) const {
    return value(bits) == 0 ? 0 : std::max(std::fabs(value(bits)), std::ldexp(1.0L, 1 - bias()));
  }
};
constexpr Format F16{5, 10, 16}, Bf16{8, 7, 16}, Tf32{8, 10, 32}, E4m3{4, 3, 8}, E5m2{5, 2, 8}, F32{8, 23, 32}, F64{11, 52, 64};

enum Inputs { Usual, Positive, Wide, Tiny, Absorbed, Special, InputKinds };

uint64_t draw(Format f, Inputs inputs, bool isSum, std::mt19937_64& random) {
  const int top = (1 << f.exponent) - 2;
  // Sums of products stay finite in their own format.
  const int highest = f.exponent < 8 || isSum ? top : f.bias() * 3 / 2 - 4;
  int e = f.bias() - random() % 4;
  if (inputs == Wide) e = random() % (highest + 1);
  if (inputs == Tiny) e = (isSum || f.exponent < 8 ? 0 : f.bias() / 2 - 8) + random() % 8;
  if (inputs == Absorbed && isSum) e = f.bias() + f.fraction - random() % 3;
  uint64_t fraction = random() >> (64 - f.fraction);
  if (inputs == Special && random() % 64 == 0) e = top + 1, fraction *= random() % 2;
  if (inputs == Special && random() % 8 == 0) e = 0, fraction = 0;
  const uint64_t sign = inputs == Positive || inputs == Absorbed ? 0 : random() % 2;
  return ((sign << f.exponent | e) << f.fraction | fraction) << f.padding();
}

#define KERNEL(name, form, operands, Word, k)                                                                       \
  __global__ void name(const uint64_t* in, uint64_t* out) {                                                         \
    Word r[10];                                                                                                     \
    for (int i = 0; i < 10; ++i) memcpy(r + i, in + 10 * (blockIdx.x * 64 + threadIdx.x) + i, sizeof(Word));        \
    asm("mma.sync.aligned." form " " operands ";" : "+" k(r[6]), "+" k(r[7]), "+" k(r[8]), "+" k(r[9])              \
        : k(r[0]), k(r[1]), k(r[2]), k(r[3]), k(r[4]), k(r[5]));                                                    \
    for (int i = 0; i < 4; ++i) memcpy(out + 4 * (blockIdx.x * 64 + threadIdx.x) + i, r + 6 + i, sizeof(Word));     \
  }
#define FOUR "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3}"
KERNEL(f16, "m16n8k16.row.col.f32.f16.f16.f32", FOUR, uint32_t, "r")
KERNEL(bf16, "m16n8k16.row.col.f32.bf16.bf16.f32", FOUR, uint32_t, "r")
KERNEL(tf32, "m16n8k8.row.col.f32.tf32.tf32.f32", FOUR, uint32_t, "r")
KERNEL(e4m3, "m16n8k32.row.col.f32.e4m3.e4m3.f32", FOUR, uint32_t, "r")
KERNEL(e5m2, "m16n8k32.row.col.f32.e5m2.e5m2.f32", FOUR, uint32_t, "r")
KERNEL(halves, "m16n8k16.row.col.f16.f16.f16.f16", "{%0,%1}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1}", uint32_t, "r")
KERNEL(f64, "m16n8k8.row.col.f64.f64.f64.f64", FOUR, double, "d")

bool run(const char* name, void (*kernel)(const uint64_t*, uint64_t*), Format f, Format sum, double bound, int warps, FILE* recording) {
  const int inWord = std::max(32 / f.width, 1), sumsInWord = std::max(32 / sum.width, 1);
  const auto part = [](uint64_t word, Format of, int i) { return word >> i * of.width & ~0ull >> (64 - of.width); };
  std::mt19937_64 random(warps);
  std::vector<uint64_t> in(warps * 320), out(warps * 128);
  for (size_t i = 0; i < in.size(); ++i) {
    const bool isSum = i % 10 >= 6;
    for (int j = 0; j < (isSum ? sumsInWord : inWord); ++j)
      in[i] |= draw(isSum ? sum : f, Inputs(i / 640 % InputKinds), isSum, random) << j * (isSum ? sum : f).width;
  }
  uint64_t* device = upload(out);
  kernel<<<warps / 2, 64>>>(upload(in), device);
  CHECK(cudaMemcpy(out.data(), device, 8 * out.size(), cudaMemcpyDeviceToHost));

  double worst[InputKinds] = {};
  for (int thread = 0; thread < warps * 32; ++thread)
    for (int i = 0; i < 4; ++i) {
      const uint64_t ours = part(out[4 * thread + i / sumsInWord], sum, i % sumsInWord);
      unsigned long long theirs;
      if (!recording) {
        std::printf("%llx%c", (unsigned long long)ours, i == 3 && thread % 4 == 3 ? '\n' : ' ');
        continue;
      }
      if (std::fscanf(recording, "%llx", &theirs) != 1) std::exit(2);
      long double size = sum.size(part(in[10 * thread + 6 + i / sumsInWord], sum, i % sumsInWord));
      for (int t = 0; t < 4; ++t)
        for (int k = 0; k < 2 * inWord; ++k)
          size += f.size(part(in[10 * (thread / 4 * 4 + t) + k / inWord * 2 + i / 2], f, k % inWord)) *
                  f.size(part(in[10 * (thread / 32 * 32 + (thread % 4 * 2 + i % 2) * 4 + t) + 4 + k / inWord], f, k % inWord));
      const long double a = sum.value(ours), b = sum.value(theirs);
      const long double unit = std::ldexp(std::max(size, std::ldexp(1.0L, 1 - sum.bias())), -sum.fraction);
      double error = a == b || (a != a && b != b) ? 0 : std::fabs(a - b) / unit;
      worst[thread / 64 % InputKinds] = std::max(worst[thread / 64 % InputKinds], error == error ? error : INFINITY);
    }
  if (recording) {
    std::printf("%-10s", name);
    for (double each : worst) std::printf("%9.2f", each);
    std::printf("%9g\n", bound);
  }
  return *std::max_element(worst, worst + InputKinds) <= bound;
}

int main(int count, char** arguments) {
  const int warps = std::atoi(arguments[1]);
  FILE* recording = count > 2 ? std::fopen(arguments[2], "r") : nullptr;
  if (count > 2 && !recording) return 2;
  if (recording) std::printf("              usual positive     wide     tiny absorbed  special    bound\n");
  bool holds = run("f16", f16, F16, F32, 8, warps, recording);
  holds &= run("bf16", bf16, Bf16, F32, 8, warps, recording);
  holds &= run("tf32", tf32, Tf32, F32, 8, warps, recording);
  holds &= run("e4m3", e4m3, E4m3, F32, 8, warps, recording);
  holds &= run("e5m2", e5m2, E5m2, F32, 8, warps, recording);
  holds &= run("f16 sums", halves, F16, F16, 1, warps, recording);
  holds &= run("f64", f64, F64, F64, 8, warps, recording);
  return !holds;
}
