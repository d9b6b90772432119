// 4-bit weights times 8-bit activations. Scales are powers of two, so the sums are exact.
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cstdint>
#include <cstdio>
#include <vector>

#define WARP_SIZE   32
#define MIN_CC_DP4A 610
#define QK          32

typedef struct {
    half    d;
    uint8_t qs[QK / 2];
} block_q4;

typedef struct {
    half2  ds; // scale, and the sum of the inputs
    int8_t qs[QK];
} block_q8;
static_assert(sizeof(block_q8) == 2*sizeof(half) + QK, "wrong q8 block size/padding");

static __device__ __forceinline__ int dot4(const int a, const int b, int c) {
#if __CUDA_ARCH__ >= MIN_CC_DP4A
    return __dp4a(a, b, c);
#else
    const int8_t * a8 = (const int8_t *) &a;
    const int8_t * b8 = (const int8_t *) &b;
    return c + a8[0]*b8[0] + a8[1]*b8[1] + a8[2]*b8[2] + a8[3]*b8[3];
#endif // __CUDA_ARCH__ >= MIN_CC_DP4A
}

template <int width = WARP_SIZE>
static __device__ __forceinline__ float warp_reduce_sum(float x) {
#pragma unroll
    for (int offset = width/2; offset > 0; offset >>= 1) {
        x += __shfl_xor_sync(0xffffffff, x, offset, width);
    }
    return x;
}

static __device__ __forceinline__ int warp_reduce_max(int x) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    return __reduce_max_sync(0xffffffff, x);
#else
    for (int offset = 16; offset > 0; offset >>= 1) {
        x = max(x, __shfl_xor_sync(0xffffffff, x, offset, 32));
    }
    return x;
#endif
}

static __global__ void quantize_q8(const float * __restrict__ x, block_q8 * __restrict__ y) {
    const int   i   = blockDim.x*blockIdx.x + threadIdx.x;
    const float xi  = x[i];
    const int   top = warp_reduce_max(__float2int_ru(fabsf(xi)));
    const float d   = ldexpf(1.0f, 32 - __clz(top) - 7);
    const float sum = warp_reduce_sum(xi);

    y[i / QK].qs[i % QK] = max(-127, min(127, __float2int_rn(xi / d)));
    if (i % QK == 0) {
        y[i / QK].ds = __floats2half2_rn(d, sum);
    }
}

template <int nwarps>
__launch_bounds__(nwarps*WARP_SIZE, 1)
static __global__ void mul_mat_vec_q(const block_q4 * __restrict__ w, const block_q8 * __restrict__ y, float * dst, const int nblocks) {
    const int row = blockIdx.x*nwarps + threadIdx.y;
    const int iqs = threadIdx.x % 4;

    float tmp = 0.0f;
    for (int ib = threadIdx.x / 4; ib < nblocks; ib += WARP_SIZE / 4) {
        const block_q4 & bw = w[row*nblocks + ib];
        const uint16_t * q16 = (const uint16_t *) bw.qs + 2*iqs;
        const int * q8 = (const int *) y[ib].qs;

        const int v = __byte_perm(q16[0], q16[1], 0x5410);
        int sumi = dot4(__vsubss4((v >> 0) & 0x0F0F0F0F, 0x08080808), q8[iqs], 0);
        sumi     = dot4(__vsubss4((v >> 4) & 0x0F0F0F0F, 0x08080808), q8[iqs + 4], sumi);
        tmp += __half2float(bw.d) * __low2float(y[ib].ds) * sumi;
    }
    tmp = warp_reduce_sum(tmp);
    if (threadIdx.x == 0) {
        dst[row] = tmp;
    }
}

int main() {
    const int nrows = 12, nblocks = 20, ncols = nblocks*QK;
    std::vector<block_q4> w(nrows*nblocks);
    std::vector<float>    x(ncols), dst(nrows);
    uint32_t seed = 1;
    auto next = [&] { return (seed = seed*1103515245 + 12345) >> 16; };
    for (auto & b : w) {
        b.d = __float2half(0.25f * (1 << next() % 3));
        for (auto & q : b.qs) q = next();
    }
    for (int i = 0; i < ncols; ++i) x[i] = (int(next() % 401) - 200) / float(4 << i / QK % 3);

    block_q4 * w_d; block_q8 * y_d; float * x_d; float * dst_d;
    cudaMalloc(&w_d, w.size()*sizeof(block_q4));
    cudaMalloc(&y_d, nblocks*sizeof(block_q8));
    cudaMalloc(&x_d, ncols*sizeof(float));
    cudaMalloc(&dst_d, nrows*sizeof(float));
    cudaMemcpyAsync(w_d, w.data(), w.size()*sizeof(block_q4), cudaMemcpyHostToDevice, cudaStreamPerThread);
    cudaMemcpyAsync(x_d, x.data(), ncols*sizeof(float), cudaMemcpyHostToDevice, cudaStreamPerThread);

    const dim3 block_dims(WARP_SIZE, 4, 1);
    quantize_q8<<<ncols/128, 128, 0, cudaStreamPerThread>>>(x_d, y_d);
    mul_mat_vec_q<4><<<nrows/4, block_dims, 0, cudaStreamPerThread>>>(w_d, y_d, dst_d, nblocks);
    cudaMemcpyAsync(dst.data(), dst_d, nrows*sizeof(float), cudaMemcpyDeviceToHost, cudaStreamPerThread);
    if (cudaStreamSynchronize(cudaStreamPerThread) != cudaSuccess) return 1;

    for (int i = 0; i < nrows; ++i) printf("dst[%2d] = %12.5f\n", i, dst[i]);
}
