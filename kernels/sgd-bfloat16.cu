// Momentum SGD on bfloat16 weights, with packed loads, clipping and stochastic rounding.
// Every float operation is one that is never fused, so the weights are the same to the bit.
#include <cuda_bf16.h>
#include <cuda_runtime.h>

#include <cstdio>
#include <cstring>
#include <vector>

typedef __nv_bfloat16 floatX;

template <class ElementType>
struct alignas(16) Packed128 {
    static constexpr int size = sizeof(int4) / sizeof(ElementType);
    ElementType payload[size];

    static __device__ Packed128 load_streaming(const ElementType* address) {
        const int4 bits = __ldcs(reinterpret_cast<const int4*>(address));
        Packed128 result;
        memcpy(&result, &bits, sizeof(bits));
        return result;
    }
    __device__ void store_global(ElementType* address) const {
        int4 bits;
        memcpy(&bits, this, sizeof(bits));
        __stcg(reinterpret_cast<int4*>(address), bits);
    }
};
using x128 = Packed128<floatX>;

__device__ __forceinline__ floatX round_stochastically(float value, unsigned noise) {
    noise = __brev(noise * 0x9E3779B1u) * 0x85EBCA6Bu >> 16;
    return __float2bfloat16_rz(__uint_as_float(__float_as_uint(value) + noise));
}

// The largest magnitude in each run of 256 gradients, which one warp covers.
__device__ float warp_absmax(const x128& g) {
    __nv_bfloat162 top = __float2bfloat162_rn(0.0f);
    for (int k = 0; k < x128::size; k += 2) {
        top = __hmax2(top, __habs2(__halves2bfloat162(g.payload[k], g.payload[k + 1])));
    }
    for (int offset = 16; offset > 0; offset /= 2) {
        top = __hmax2(top, __shfl_xor_sync(0xFFFFFFFF, top, offset));
    }
    return fmaxf(__low2float(top), __high2float(top));
}

__global__ void __launch_bounds__(128, 4)
sgd_kernel(floatX* params, float* momentum, const floatX* grads, float learning_rate, float beta, unsigned step) {
    const int first = (blockIdx.x * blockDim.x + threadIdx.x) * x128::size;
    x128 p = x128::load_streaming(params + first);
    const x128 g = x128::load_streaming(grads + first);
    const float clip = __fdiv_rn(1.0f, fmaxf(warp_absmax(g), 1.0f));

    for (int k = 0; k < x128::size; k++) {
        float& m = momentum[first + k];
        m = __fadd_rn(__fmul_rn(beta, m), __fmul_rn(clip, (float)g.payload[k]));
        const float updated = __fsub_rn(__bfloat162float(p.payload[k]), __fmul_rn(learning_rate, m));
        p.payload[k] = round_stochastically(updated, step << 16 | (first + k));
    }
    p.store_global(params + first);
}

int main() {
    const int n = 2 * 128 * x128::size;
    std::vector<floatX> weights(n), gradients(n);
    for (int i = 0; i < n; i++) {
        weights[i] = __float2bfloat16((i * 37 % 201 - 100) / 77.0f);
        gradients[i] = __float2bfloat16_rn((i * 91 % 157 - 78) * (1 + i / 256) / 190.0f);
    }

    floatX *params, *grads;
    float* momentum;
    cudaMalloc(&params, n * sizeof(floatX));
    cudaMalloc(&grads, n * sizeof(floatX));
    cudaMalloc(&momentum, n * sizeof(float));
    cudaMemcpy(params, weights.data(), n * sizeof(floatX), cudaMemcpyHostToDevice);
    cudaMemcpy(grads, gradients.data(), n * sizeof(floatX), cudaMemcpyHostToDevice);
    cudaMemset(momentum, 0, n * sizeof(float));

    std::vector<unsigned short> bits(n);
    std::vector<unsigned> momentum_bits(n);
    for (unsigned step = 1; step <= 4; step++) {
        sgd_kernel<<<2, 128>>>(params, momentum, grads, 0.01f, 0.9f, step);
        if (cudaMemcpy(bits.data(), params, n * sizeof(floatX), cudaMemcpyDeviceToHost) != cudaSuccess) { return 1; }
        cudaMemcpy(momentum_bits.data(), momentum, n * sizeof(float), cudaMemcpyDeviceToHost);
        unsigned weight_hash = 5381, momentum_hash = 5381;
        for (int i = 0; i < n; i++) {
            weight_hash = weight_hash * 33 + bits[i];
            momentum_hash = momentum_hash * 33 + momentum_bits[i];
        }
        printf("step %u: weights %08x momentum %08x\n", step, weight_hash, momentum_hash);
    }
}
