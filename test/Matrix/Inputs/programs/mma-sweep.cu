// Every form of mma.sync, on whole and on partial wavefronts; and ldmatrix, stmatrix and movmatrix.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "../harness.cuh"

#include <cstring>

constexpr int Threads = 96;
enum Element { F16, Bf16, Tf32, F64, E4m3, E5m2, Bits, F32, S32 };
enum Data { Small, Special, Subnormal };

// Registers of elements whose sums are exact in any order.
std::vector<uint32_t> fill(Element element, Data data, unsigned seed) {
  std::vector<uint32_t> words(Threads * 16);
  char* next = reinterpret_cast<char*>(words.data());
  const auto put = [&](auto value) { std::memcpy(next, &value, sizeof value), next += sizeof value; };
  while (next < reinterpret_cast<char*>(words.data() + words.size())) {
    const uint32_t random = (seed = seed * 1664525u + 1013904223u) >> 8;
    float value = int(random % 7) - 3;
    const bool special = data == Special && random / 7 % 97 == 0;
    if (special) value = random & 1 ? value * INFINITY : INFINITY;
    uint32_t bits;
    std::memcpy(&bits, &value, 4);
    switch (element) {
    case F16: put(half(data == Subnormal ? value * 0x1p-24f : value)); break;
    case Bf16: put(__nv_bfloat16(data == Subnormal ? value * 0x1p-130f : value)); break;
    case Tf32: put(value == 0 || special ? bits : bits | (random & 0x1fff)); break;
    case F64: put(double(value)); break;
    case E4m3: put(uint8_t(special ? 0x7f : data == Subnormal ? random & 0x8f : (random & 0x9f) + 0x28)); break;
    case E5m2: put(uint8_t(special ? 0x7c + (random & 0x81) : data == Subnormal ? random & 0x87 : (random & 0x87) + 0x3c)); break;
    case Bits: put(uint8_t(random)); break;
    case F32: put(data == Subnormal ? 0.0f : value); break;
    case S32: put(data == Special ? 0x7fffff00 + random % 512 : random); break;
    }
  }
  return words;
}

// All NaNs count as one.
void hash(const uint32_t* device, Element element) {
  std::vector<uint32_t> words(Threads * 16);
  CHECK(cudaMemcpy(words.data(), device, 4 * words.size(), cudaMemcpyDeviceToHost));
  uint32_t sum = 2166136261;
  for (size_t i = 0; i < words.size(); ++i) {
    uint32_t w = words[i];
    if ((element == F32 && w << 1 > 0xff000000) || (element == F64 && i % 2 && w << 1 > 0xffe00000)) w = 1;
    if (element == F64 && i % 2 == 0) w = 0;
    for (int shift : {0, 16})
      if (element == F16 && (w >> shift & 0x7fff) > 0x7c00) w |= 0xffffu << shift;
    sum = ((sum << 5 | sum >> 27) ^ w) * 16777619;
  }
  std::printf(" %08x", sum);
}

using Kernel = void (*)(const uint32_t*, const uint32_t*, const uint32_t*, uint32_t*);

void run(const char* name, Kernel kernel, Element a, Element b, Element c, Element d) {
  std::printf("%-58s", name);
  for (Data data : {Small, Special, Subnormal}) {
    uint32_t* out = upload(std::vector<uint32_t>(Threads * 16));
    std::vector<uint32_t> right = fill(b, data == Subnormal ? Small : data, 2);
    // Products of subnormal bfloat16 are to be normal.
    for (uint32_t& w : right)
      if (b == Bf16 && data == Subnormal) w = (w & 0x80c080c0) | 0x50005000;
    kernel<<<1, Threads>>>(upload(fill(a, data, 1)), upload(right), upload(fill(c, data, 3)), out);
    CHECK(cudaGetLastError());
    hash(out, d);
  }
  std::printf("\n");
}

#define D2 "{%0,%1}"
#define D4 "{%0,%1,%2,%3}"
#define D8 "{%0,%1,%2,%3,%4,%5,%6,%7}"
#define A1 "{%8}"
#define A2 "{%8,%9}"
#define A4 "{%8,%9,%10,%11}"
#define B1 "{%12}"
#define B2 "{%12,%13}"
#define C2 "{%14,%15}"
#define C4 "{%14,%15,%16,%17}"
#define C8 "{%14,%15,%16,%17,%18,%19,%20,%21}"

#define FORM(name, form, operands, Word, k, ta, tb, tc, td)                                                       \
  __global__ void name(const uint32_t* pa, const uint32_t* pb, const uint32_t* pc, uint32_t* pd) {                \
    const Word *a = (const Word*)pa + 8 * threadIdx.x, *b = (const Word*)pb + 8 * threadIdx.x;                    \
    const Word* c = (const Word*)pc + 8 * threadIdx.x;                                                            \
    Word* d = (Word*)pd + 8 * threadIdx.x;                                                                        \
    asm("mma.sync.aligned." form " " operands ";"                                                                 \
        : "+" k(d[0]), "+" k(d[1]), "+" k(d[2]), "+" k(d[3]), "+" k(d[4]), "+" k(d[5]), "+" k(d[6]), "+" k(d[7])  \
        : k(a[0]), k(a[1]), k(a[2]), k(a[3]), k(b[0]), k(b[1]), k(c[0]), k(c[1]), k(c[2]), k(c[3]), k(c[4]),      \
          k(c[5]), k(c[6]), k(c[7]));                                                                             \
  }                                                                                                               \
  const int ran_##name = (forms.push_back([] { run(form, name, ta, tb, tc, td); }), 0);

std::vector<void (*)()> forms;

FORM(h0, "m16n8k16.row.col.f32.f16.f16.f32", D4 "," A4 "," B2 "," C4, uint32_t, "r", F16, F16, F32, F32)
FORM(h1, "m16n8k16.row.col.f16.f16.f16.f16", D2 "," A4 "," B2 "," C2, uint32_t, "r", F16, F16, F16, F16)
FORM(h2, "m16n8k8.row.col.f32.f16.f16.f32", D4 "," A2 "," B1 "," C4, uint32_t, "r", F16, F16, F32, F32)
FORM(h3, "m16n8k8.row.col.f16.f16.f16.f16", D2 "," A2 "," B1 "," C2, uint32_t, "r", F16, F16, F16, F16)
FORM(q0, "m8n8k4.row.col.f32.f16.f16.f32", D8 "," A2 "," B2 "," C8, uint32_t, "r", F16, F16, F32, F32)
FORM(q1, "m8n8k4.col.row.f16.f16.f16.f16", D4 "," A2 "," B2 "," C4, uint32_t, "r", F16, F16, F16, F16)
FORM(q2, "m8n8k4.row.row.f32.f16.f16.f16", D8 "," A2 "," B2 "," C4, uint32_t, "r", F16, F16, F16, F32)
FORM(q3, "m8n8k4.col.col.f32.f16.f16.f32", D8 "," A2 "," B2 "," C8, uint32_t, "r", F16, F16, F32, F32)
FORM(b0, "m16n8k16.row.col.f32.bf16.bf16.f32", D4 "," A4 "," B2 "," C4, uint32_t, "r", Bf16, Bf16, F32, F32)
FORM(b1, "m16n8k8.row.col.f32.bf16.bf16.f32", D4 "," A2 "," B1 "," C4, uint32_t, "r", Bf16, Bf16, F32, F32)
FORM(t0, "m16n8k8.row.col.f32.tf32.tf32.f32", D4 "," A4 "," B2 "," C4, uint32_t, "r", Tf32, Tf32, F32, F32)
FORM(t1, "m16n8k4.row.col.f32.tf32.tf32.f32", D4 "," A2 "," B1 "," C4, uint32_t, "r", Tf32, Tf32, F32, F32)
FORM(e0, "m16n8k32.row.col.f32.e4m3.e4m3.f32", D4 "," A4 "," B2 "," C4, uint32_t, "r", E4m3, E4m3, F32, F32)
FORM(e1, "m16n8k32.row.col.f32.e5m2.e4m3.f32", D4 "," A4 "," B2 "," C4, uint32_t, "r", E5m2, E4m3, F32, F32)
FORM(e2, "m16n8k16.row.col.f32.e4m3.e5m2.f32", D4 "," A2 "," B1 "," C4, uint32_t, "r", E4m3, E5m2, F32, F32)
FORM(i0, "m8n8k16.row.col.s32.u8.u8.s32", D2 "," A1 "," B1 "," C2, uint32_t, "r", Bits, Bits, S32, S32)
FORM(i1, "m16n8k16.row.col.s32.s8.u8.s32", D4 "," A2 "," B1 "," C4, uint32_t, "r", Bits, Bits, S32, S32)
FORM(i2, "m16n8k32.row.col.satfinite.s32.u8.s8.s32", D4 "," A4 "," B2 "," C4, uint32_t, "r", Bits, Bits, S32, S32)
FORM(i3, "m16n8k32.row.col.s32.s8.s8.s32.satfinite", D4 "," A4 "," B2 "," C4, uint32_t, "r", Bits, Bits, S32, S32)
FORM(n0, "m8n8k32.row.col.s32.u4.s4.s32", D2 "," A1 "," B1 "," C2, uint32_t, "r", Bits, Bits, S32, S32)
FORM(n1, "m16n8k32.row.col.s32.s4.u4.s32", D4 "," A2 "," B1 "," C4, uint32_t, "r", Bits, Bits, S32, S32)
FORM(n2, "m16n8k64.row.col.satfinite.s32.s4.s4.s32", D4 "," A4 "," B2 "," C4, uint32_t, "r", Bits, Bits, S32, S32)
FORM(o0, "m8n8k128.row.col.s32.b1.b1.s32.xor.popc", D2 "," A1 "," B1 "," C2, uint32_t, "r", Bits, Bits, S32, S32)
FORM(o1, "m16n8k256.row.col.s32.b1.b1.s32.and.popc", D4 "," A4 "," B2 "," C4, uint32_t, "r", Bits, Bits, S32, S32)
FORM(d0, "m8n8k4.row.col.f64.f64.f64.f64", D2 "," A1 "," B1 "," C2, double, "d", F64, F64, F64, F64)
FORM(d1, "m16n8k8.row.col.f64.f64.f64.f64", D4 "," A4 "," B2 "," C4, double, "d", F64, F64, F64, F64)

template <bool> struct Order {
  static constexpr const char suffix[] = "";
};
template <> struct Order<true> {
  static constexpr const char suffix[] = ".trans";
};

template <bool Load, bool Store> __global__ void transfers(const uint32_t* in, const uint32_t*, const uint32_t*, uint32_t* out) {
  __shared__ uint4 rows[2][Threads];
  const int t = threadIdx.x;
  rows[0][t] = reinterpret_cast<const uint4*>(in)[t];
  rows[1][t] = uint4{};
  __syncthreads();
  const unsigned from = __cvta_generic_to_shared(&rows[0][t * 7 % 90]);
  uint32_t* r = out + 16 * t;
  asm volatile("ldmatrix.sync.aligned.m8n8.x%5%6.shared.b16 {%0,%1,%2,%3}, [%4 + 32];"
               : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]) : "r"(from), "n"(2 + 2 * (Load || !Load)), "C"(Order<Load>::suffix));
  // Lanes that give no row may give any address.
  asm volatile("ldmatrix.sync.aligned.x2.m8n8%3.shared::cta.b16 {%0,%1}, [%2];"
               : "=r"(r[4]), "=r"(r[5]) : "r"(t % 32 < 16 ? from : 0), "C"(Order<Load>::suffix));
  asm volatile("ldmatrix.sync.aligned.m8n8.x1%2.b16 {%0}, [%1];" : "=r"(r[6]) : "l"(&rows[0][95 - t]), "C"(Order<Load>::suffix));
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(r[7]) : "r"(r[0]));
  asm volatile("stmatrix.sync.aligned.m8n8.x4%5.shared.b16 [%0], {%1,%2,%3,%4};" ::"r"(unsigned(__cvta_generic_to_shared(&rows[1][t ^ 5]))),
               "r"(r[0]), "r"(r[4]), "r"(r[6]), "r"(r[7]), "C"(Order<Store>::suffix) : "memory");
  __syncthreads();
  reinterpret_cast<uint4*>(r)[2] = rows[1][t];
}

int main() {
  for (auto form : forms) form();
  run("ldmatrix, stmatrix.trans", transfers<false, true>, Bits, Bits, Bits, Bits);
  run("ldmatrix.trans, stmatrix", transfers<true, false>, Bits, Bits, Bits, Bits);
}
