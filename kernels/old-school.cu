/* C-style CUDA: volatile shared memory, unions, casts, constant memory and the host's min and max. */
#include <stdio.h>
#include <stdlib.h>
#include <cuda.h>

#define N 1024
#define CHECK(call) do { cudaError e = call; if (e) { puts(cudaGetErrorString(e)); exit(2); } } while (0)

typedef union { float f; unsigned u; uchar4 bytes; } Word;
__constant__ float weights[4];
__device__ unsigned tickets;

static __inline__ __device__ unsigned laneid(void)
{
    unsigned id;
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(id));
    return id;
}

__device__ void finish(volatile int *s, int t)
{
    int v = s[t] + s[t + 32];
    for (int d = 16; d; d /= 2) {
        s[t] = v; __syncwarp();
        v += s[t + d]; __syncwarp();
    }
    s[t] = v;
}

__global__ void total(const int *in, int *out)
{
    extern __shared__ int s[];
    int t = threadIdx.x;
    s[t] = in[__umul24(blockIdx.x, blockDim.x) + t];
    __syncthreads();
    for (int half = blockDim.x >> 1; half > 32; half >>= 1) {
        if (t < half) s[t] += s[t + half];
        __syncthreads();
    }
    if (t < warpSize) finish(s, t);
    if (!t) { out[blockIdx.x] = s[0]; atomicInc(&tickets, 100); }
}

__global__ void scalars(const int *in, unsigned *out)
{
    int i = threadIdx.x, x = in[i];
    unsigned *o = out + i * 16;
    Word w;
    w.f = __fmul_rn(x, weights[i & 3]);
    *o++ = w.bytes.x + w.bytes.w * 256;
    *o++ = laneid() + (i >> 5) * 100;
    *o++ = min(x, (unsigned)i);
    *o++ = __float2uint_rz(w.f);
    *o++ = (unsigned char)(__saturatef(w.f / 1000.f) * 255);
    *o++ = __float2int_rn(w.f * 1e8f);
    *o++ = __sad(x, i, 3) + __mulhi(x, 0x7fffabcd) + __hadd(x, i) + __rhadd(x, i);
    *o++ = __byte_perm(x, i, 0x5140) ^ __funnelshift_lc(x, i, i);
    *o++ = (unsigned)((unsigned long long)__umul24(x, 0xfff00) >> 16);
    *o++ = __ffsll((long long)x << 20) - __clzll(x) > 0;
    *o++ = __float_as_uint(__fadd_rd(w.f, 1e-3f)) - __float_as_uint(__fadd_ru(w.f, 1e-3f));
    *o++ = __float_as_uint(__fsqrt_rn(abs(w.f))) + __float_as_uint(__frcp_rn(w.f));
    *o++ = __syncthreads_count(x > 0) + __syncthreads_or(x == 12345) + __syncthreads_and(i < N);
    *o++ = __vaddus4(x, 0x80808080) ^ __vabsdiffs2(x, i * 999) ^ __dp4a(x, 0x01ff02fe, i);
    *o++ = __double2loint(__ll2double_rz(x * 123456789012345LL)) + __float_as_int(__int2float_ru(x * 77777));
    *o++ = __shfl_xor_sync(-1, x, 5, warpSize) + __shfl_up_sync(0xFFFFFFFFU, x, 3, warpSize / 2);
}

int main(void)
{
    int h[N], sums[4], *in, *out, i, k;
    static unsigned r[128 * 16];
    unsigned count, seed = 7;
    float hw[4] = {0.37f, -1.5f, 2.25f, 1e-3f};
    struct cudaDeviceProp p;
    for (i = 0; i < N; i++) h[i] = (int)((seed = seed * 1664525 + 1013904223) >> 20) - 2048;
    CHECK(cudaGetDeviceProperties(&p, 0));
    CHECK(cudaMalloc((void **)&in, sizeof h));
    CHECK(cudaMalloc((void **)&out, sizeof r));
    CHECK(cudaMemcpy(in, h, sizeof h, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpyToSymbol(weights, hw, sizeof hw));
    total<<<4, 8 * p.warpSize, 256 * sizeof(int)>>>(in, out);
    CHECK(cudaMemcpy(sums, out, sizeof sums, cudaMemcpyDeviceToHost));
    CHECK(cudaMemcpyFromSymbol(&count, tickets, sizeof count));
    printf("%d %d %d %d from %u blocks\n", sums[0], sums[1], sums[2], sums[3], count);
    scalars<<<1, 128>>>(in, (unsigned *)out);
    CHECK(cudaMemcpy(r, out, sizeof r, cudaMemcpyDeviceToHost));
    for (k = 0; k < 16; k++) {
        unsigned hash = 0;
        for (i = 0; i < 128; i++) hash = hash * 31 + r[i * 16 + k];
        printf("scalar %d: %08x\n", k, hash);
    }
    printf("%g %llu %g\n", max(hw[0], hw[1]), min(1ULL << 40, 1ULL << 41), (double)sqrt(hw[2]));
    return 0;
}
