/*
Layer normalisation, forward and the bias gradient, with cooperative groups.
*/
#include <stdio.h>
#include <stdlib.h>
#include <cuda_runtime.h>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#define CEIL_DIV(M, N) (((M) + (N)-1) / (N))

void cuda_check(cudaError_t error, const char *file, int line) {
    if (error != cudaSuccess) {
        printf("[CUDA ERROR] at %s:%d: %s\n", file, line, cudaGetErrorString(error));
        exit(EXIT_FAILURE);
    }
}
#define cudaCheck(err) (cuda_check(err, __FILE__, __LINE__))

__global__ void layernorm_forward_kernel(float* __restrict__ out, float* __restrict__ mean, float* __restrict__ rstd,
                                         const float* __restrict__ inp, const float* __restrict__ weight, int N, int C) {
    namespace cg = cooperative_groups;
    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    int idx = blockIdx.x * warp.meta_group_size() + warp.meta_group_rank();
    if (idx >= N) { return; }

    const float* x = inp + idx * C;
    float sum = 0.0f;
    for (int i = warp.thread_rank(); i < C; i += warp.size()) { sum += x[i]; }
    float m = cg::reduce(warp, sum, cg::plus<float>{}) / C;

    sum = 0.0f;
    for (int i = warp.thread_rank(); i < C; i += warp.size()) { sum += (x[i] - m) * (x[i] - m); }
    float s = rsqrtf(cg::reduce(warp, sum, cg::plus<float>{}) / C + 1e-5f);
    if (warp.thread_rank() == 0) {
        __stcs(mean + idx, m);
        __stcs(rstd + idx, s);
    }
    // the row is not read again, so stream it past the cache
    for (int c = warp.thread_rank(); c < C; c += warp.size()) {
        __stcs(out + idx * C + c, s * (__ldcs(x + c) - m) * weight[c]);
    }
}

// each warp sums a slice of the rows for 32 columns
__global__ void bias_backward_kernel(float* dbias, const float* dout, int N, int C) {
    extern __shared__ float smem[];
    const int warp_id = threadIdx.x / warpSize;
    const int lane_id = threadIdx.x % warpSize;
    const int warps = blockDim.x / warpSize;
    const int column = blockIdx.x * warpSize + lane_id;

    float sum = 0.0f;
    for (int row = warp_id; row < N; row += warps) { sum += dout[row * C + column]; }
    smem[lane_id + warp_id * warpSize] = sum;
    __syncthreads();
    if (warp_id == 0) {
        for (int j = 1; j < warps; j++) { sum += smem[lane_id + j * warpSize]; }
        dbias[column] = sum;
    }
}

int main() {
    enum { N = 11, C = 96 };
    static float inp[N * C], weight[C], results[N * C + 2 * N + C];
    for (int i = 0; i < N * C; i++) { inp[i] = (i * 29 % 53) / 16.0f * (1 + i / C) - 3.0f; }
    for (int c = 0; c < C; c++) { weight[c] = 0.5f + c / 64.0f; }

    float *d_inp, *d_weight, *d_out;
    cudaCheck(cudaMalloc((void**)&d_inp, sizeof(inp)));
    cudaCheck(cudaMalloc((void**)&d_weight, sizeof(weight)));
    cudaCheck(cudaMalloc((void**)&d_out, sizeof(results)));
    cudaCheck(cudaMemcpy(d_inp, inp, sizeof(inp), cudaMemcpyHostToDevice));
    cudaCheck(cudaMemcpy(d_weight, weight, sizeof(weight), cudaMemcpyHostToDevice));

    const int block_size = 128;
    float* d_mean = d_out + N * C;
    layernorm_forward_kernel<<<CEIL_DIV(N * 32, block_size), block_size>>>(d_out, d_mean, d_mean + N, d_inp, d_weight, N, C);
    bias_backward_kernel<<<C / 32, block_size, block_size * sizeof(float)>>>(d_mean + 2 * N, d_out, N, C);
    cudaCheck(cudaGetLastError());
    cudaCheck(cudaMemcpy(results, d_out, sizeof(results), cudaMemcpyDeviceToHost));

    const float* mean = results + N * C;
    for (int n = 0; n < N; n++) {
        printf("row %d: mean %f rstd %f out %f dbias %f\n", n, mean[n], mean[N + n], results[n * C + 9 * n], mean[2 * N + 9 * n]);
    }
    return 0;
}
