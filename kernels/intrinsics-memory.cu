// Scoped, 16-bit and vector atomics under contention, cache hints, and address
// spaces. Every result is one that the order of the threads cannot change.
#include "sweep.cuh"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

struct Totals {
  float4 quad;
  float2 pair;
  long long all, any, parity, lowest;
  double real;
  int sum, difference, highest, exchanged, swapped;
  unsigned up, down, system_up, system_down, bits_and, bits_or, bits_xor;
  __half2 halves;
  __nv_bfloat162 bfloats;
  __half half[2];
  __nv_bfloat16 bfloat[2];
  unsigned short counter[2];
};

__device__ Totals totals[kCases / 128];
__device__ float4 quads[kCases];
__device__ uint64_t words[kCases];
__device__ __nv_bfloat16 narrow[kCases];
__device__ signed char bytes[kCases];

template <class T> __device__ void accumulate(T *total, float amount) {
  atomicAdd(total, T(amount));
}

__device__ void contend(Totals &t, const Operands &o) {
  const int small = o.word[0] % 3, side = threadIdx.x % 2;
  const long long wide = o.wide[0];
  atomicAdd_block(&t.sum, o.word[0]);
  atomicAdd_block(&t.real, small);
  atomicSub_block(&t.difference, small);
  atomicMin_block(&t.lowest, wide);
  atomicMax_block(&t.highest, o.word[1]);
  atomicExch_block(&t.exchanged, 7);
  atomicCAS_block(&t.swapped, 0, 9);
  atomicInc_block(&t.up, 50);
  atomicDec_block(&t.down, 50);
  atomicInc_system(&t.system_up, 9);
  atomicDec_system(&t.system_down, 9);
  atomicAnd_block(&t.bits_and, ~(1u << small));
  atomicOr_block(&t.bits_or, 1u << small);
  atomicXor_block(&t.bits_xor, o.word[2]);
  atomicAnd(&t.all, ~(1ll << (40 + small)));
  atomicOr_system(&t.any, 1ll << (61 + small % 2));
  atomicXor(&t.parity, wide);
  atomicAdd(&t.pair, make_float2(small, 1));
  atomicAdd_block(&t.quad, make_float4(1, 2, small, 4));
  atomicAdd(&t.halves, __floats2half2_rn(small, -1));
  atomicAdd(&t.bfloats, __floats2bfloat162_rn(small, 1));
  atomicAdd(&t.half[side], __float2half(small));
  accumulate(&t.bfloat[side], small);
  unsigned short seen = 0, expected;
  do {
    expected = seen;
    seen = atomicCAS(&t.counter[side], expected,
                     static_cast<unsigned short>(expected + 1000));
  } while (seen != expected);
}

__global__ void evaluate(const Operands *in, Results *results) {
  Column out(results);
  const int i = Column::index();
  const Operands &o = in[i];

  Totals &t = totals[blockIdx.x];
  if (threadIdx.x == 0)
    t.all = -1, t.bits_and = ~0u;
  __syncthreads();
  contend(t, o);
  __nanosleep(100);
  __threadfence();
  __syncthreads();
  out.bits("add and sub", __ldcg(&t.sum) + 3ll * __ldcg(&t.difference));
  out.real("add double", __ldcv(&t.real));
  out.bits("min and max", __ldcg(&t.lowest) ^ __ldcg(&t.highest));
  out.bits("exch and cas", 16 * __ldcg(&t.exchanged) + __ldcg(&t.swapped));
  out.bits("inc and dec", 64 * __ldcg(&t.up) + __ldcg(&t.down));
  out.bits("system inc and dec",
           64 * __ldcg(&t.system_up) + __ldcg(&t.system_down));
  out.bits("bitwise",
           __ldcg(&t.bits_and) + 8 * __ldcg(&t.bits_or) + __ldcg(&t.bits_xor));
  out.bits("bitwise long long",
           __ldcg(&t.all) ^ __ldcg(&t.any) ^ __ldcg(&t.parity));
  out.real("add float2", __ldcg(&t.pair).x + 512 * __ldcg(&t.pair).y);
  out.real("add float4", __ldcg(&t.quad).z + 512 * __ldcv(&t.quad).w);
  out.real("add half2", __low2float(__ldcg(&t.halves)) +
                            512 * __high2float(__ldcg(&t.halves)));
  out.real("add bfloat162", __low2float(__ldcg(&t.bfloats)) +
                                512 * __high2float(__ldcg(&t.bfloats)));
  out.real("add half", __half2float(__ldcg(&t.half[i % 2])));
  out.real("add bfloat16", __bfloat162float(__ldcg(&t.bfloat[i % 2])));
  out.bits("cas short", __ldcg(&t.counter[i % 2]));
  out.real("add returns the old value",
           __half2float(atomicAdd(reinterpret_cast<__half *>(&words[i]),
                                  __float2half(2))));

  const int other = i ^ 65;
  __stcg(&quads[i], make_float4(o.single[0], o.single[1], o.single[2], i));
  __stcs(&words[i], o.wide[0]);
  __stwt(&narrow[i], __ushort_as_bfloat16(o.bfloat[0] & 0x7f7f));
  __stwb(&bytes[i], static_cast<signed char>(o.word[0]));
  __threadfence();
  __syncthreads();
  out.real("ldcs float4", __ldcs(&quads[other]).z);
  out.real("ldca float4", __ldca(&quads[other]).w);
  out.bits("ldcv word", __ldcv(&words[other]));
  out.real("ldcs bfloat16", __bfloat162float(__ldcs(&narrow[other])));
  out.bits("ldlu byte", __ldlu(&bytes[other]));
  out.bits("ldg ushort4",
           __ldg(reinterpret_cast<const ushort4 *>(&o.wide[1])).z);

  __shared__ unsigned tile[128];
  unsigned own[2] = {o.word[0], o.word[1]};
  tile[threadIdx.x] = o.word[2];
  const unsigned *const places[] = {&tile[threadIdx.x], &own[i % 2],
                                    &o.word[0]};
  const unsigned *place = places[o.word[1] % 3];
  out.bits("address space",
           __isShared(place) + 2 * __isLocal(place) + 4 * __isGlobal(place));
  const size_t offset = __cvta_generic_to_shared(tile) + 4 * threadIdx.x;
  out.bits("shared address",
           *static_cast<unsigned *>(__cvta_shared_to_generic(offset)));
}

int main(int argc, char **argv) {
  return sweep(evaluate, argc > 1 ? argv[1] : nullptr);
}
