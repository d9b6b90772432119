// Stable least-significant-digit radix sort of float keys, ranked by warp-wide multi-split.
#include <stdint.h>
#include <stdio.h>
#include <utility>

#define LANE_COUNT  32
#define RADIX_LOG   4
#define RADIX       (1 << RADIX_LOG)
#define WARPS       4
#define WARP_INDEX  (threadIdx.x >> 5)
#define GLOBAL_WARP (blockIdx.x * WARPS + WARP_INDEX)

__device__ __forceinline__ unsigned getLaneMaskLt()
{
    unsigned mask;
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(mask));
    return mask;
}

__device__ __forceinline__ uint32_t extractDigit(float key, uint32_t shift)
{
    uint32_t bits = __float_as_uint(key), digit;
    bits ^= -(int32_t)(bits >> 31) | 0x80000000;
    asm("bfe.u32 %0, %1, %2, %3;" : "=r"(digit) : "r"(bits), "r"(shift), "n"(RADIX_LOG));
    return digit;
}

__device__ __forceinline__ unsigned multiSplit(uint32_t digit)
{
    unsigned warpFlags = 0xffffffff;
    #pragma unroll
    for (int k = 0; k < RADIX_LOG; ++k)
    {
        const bool t = digit >> k & 1;
        warpFlags &= (t ? 0 : 0xffffffff) ^ __ballot_sync(0xffffffff, t);
    }
    return warpFlags;
}

__global__ void Upsweep(const float* keys, uint32_t* counts, uint32_t shift)
{
    const uint32_t digit = extractDigit(keys[blockIdx.x * blockDim.x + threadIdx.x], shift);
    const unsigned peers = multiSplit(digit);
    if (!(peers & getLaneMaskLt()))
        counts[digit * gridDim.x * WARPS + GLOBAL_WARP] = __popc(peers);
}

// One warp; the circular shift turns an inclusive scan into an exclusive one.
__global__ void Scan(uint32_t* counts, uint32_t size)
{
    uint32_t reduction = 0;
    for (uint32_t i = threadIdx.x; i < size; i += LANE_COUNT)
    {
        uint32_t value = counts[i];
        for (int d = 1; d <= 16; d <<= 1)
        {
            const uint32_t t = __shfl_up_sync(0xffffffff, value, d, 32);
            if (threadIdx.x >= d) value += t;
        }
        value = __shfl_sync(0xffffffff, value, threadIdx.x - 1);
        counts[i] = (threadIdx.x ? value : 0) + reduction;
        reduction += __shfl_sync(0xffffffff, value, 0);
    }
}

__global__ void Downsweep(const float* keys, const uint16_t* payload, float* altKeys, uint16_t* altPayload,
    const uint32_t* offsets, uint32_t shift)
{
    const uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
    const uint32_t digit = extractDigit(keys[i], shift);
    const unsigned peers = multiSplit(digit);
    const uint32_t rank = __popc(peers & getLaneMaskLt());

    uint32_t base;
    if (rank == 0)
        base = offsets[digit * gridDim.x * WARPS + GLOBAL_WARP];
    base = __shfl_sync(0xffffffff, base, __ffs(peers) - 1);
    altKeys[base + rank] = keys[i];
    altPayload[base + rank] = payload[i];
}

int main()
{
    const uint32_t blocks = 6, size = blocks * WARPS * LANE_COUNT, countSize = RADIX * blocks * WARPS;
    static float hostKeys[size];
    static uint16_t hostPayload[size];
    for (uint32_t i = 0; i < size; ++i)
    {
        hostKeys[i] = (int32_t)(i * 2246822519u) / 4194304 / 7.0f;
        hostPayload[i] = i;
    }

    float *keys, *altKeys;
    uint16_t *payload, *altPayload;
    uint32_t* counts;
    cudaMalloc(&keys, sizeof(hostKeys));
    cudaMalloc(&altKeys, sizeof(hostKeys));
    cudaMalloc(&payload, sizeof(hostPayload));
    cudaMalloc(&altPayload, sizeof(hostPayload));
    cudaMalloc(&counts, countSize * sizeof(uint32_t));
    cudaMemcpy(keys, hostKeys, sizeof(hostKeys), cudaMemcpyHostToDevice);
    cudaMemcpy(payload, hostPayload, sizeof(hostPayload), cudaMemcpyHostToDevice);

    for (uint32_t shift = 0; shift < 32; shift += RADIX_LOG)
    {
        cudaMemsetAsync(counts, 0, countSize * sizeof(uint32_t));
        Upsweep <<<blocks, WARPS * LANE_COUNT>>> (keys, counts, shift);
        Scan <<<1, LANE_COUNT>>> (counts, countSize);
        Downsweep <<<blocks, WARPS * LANE_COUNT>>> (keys, payload, altKeys, altPayload, counts, shift);
        std::swap(keys, altKeys);
        std::swap(payload, altPayload);
    }

    cudaMemcpy(hostKeys, keys, sizeof(hostKeys), cudaMemcpyDeviceToHost);
    cudaMemcpy(hostPayload, payload, sizeof(hostPayload), cudaMemcpyDeviceToHost);
    uint32_t inversions = 0, order = 0;
    for (uint32_t i = 1; i < size; ++i)
    {
        inversions += hostKeys[i - 1] > hostKeys[i];
        order = order * 16777619u ^ hostPayload[i];
    }
    printf("%g .. %g, %u inversions, order %08x\n", hostKeys[0], hostKeys[size - 1], inversions, order);
    return cudaGetLastError() != cudaSuccess;
}
