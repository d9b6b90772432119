// The nearest neighbours of each query, kept sorted across a warp's registers by bitonic merges.
#include <cuda.h>
#include <cuda_runtime.h>
#include <cfloat>
#include <cstdio>
#include <vector>

namespace knn {
namespace gpu {

constexpr int kWarpSize = 32;

#if CUDA_VERSION >= 9000
#define SHFL_SYNC(VAL, SRC_LANE, WIDTH) __shfl_sync(0xffffffff, VAL, SRC_LANE, WIDTH)
#define SHFL_XOR_SYNC(VAL, MASK) __shfl_xor_sync(0xffffffff, VAL, MASK)
#else
#define SHFL_SYNC(VAL, SRC_LANE, WIDTH) __shfl(VAL, SRC_LANE, WIDTH)
#define SHFL_XOR_SYNC(VAL, MASK) __shfl_xor(VAL, MASK)
#endif

template <typename K, typename V>
struct Pair {
    K k;
    V v;

    __device__ bool operator<(const Pair& rhs) const {
        return k < rhs.k || (k == rhs.k && v < rhs.v);
    }
    __device__ Pair shfl(int srcLane, int width = warpSize) const {
        return {SHFL_SYNC(k, srcLane, width), SHFL_SYNC(v, srcLane, width)};
    }
    __device__ Pair shflXor(int laneMask) const {
        return {SHFL_XOR_SYNC(k, laneMask), SHFL_XOR_SYNC(v, laneMask)};
    }
};

template <int Stride, typename P>
struct BitonicMerge {
    static inline __device__ void run(P& item, bool ascending) {
        P other = item.shflXor(Stride);
        bool keepSmaller = !(threadIdx.x & Stride) == ascending;
        if ((other < item) == keepSmaller) {
            item = other;
        }
        if constexpr (Stride > 1) {
            BitonicMerge<Stride / 2, P>::run(item, ascending);
        }
    }
};

template <int Size, typename P>
inline __device__ void warpSort(P& item) {
    if constexpr (Size > 2) {
        warpSort<Size / 2>(item);
    }
    BitonicMerge<Size / 2, P>::run(item, Size == kWarpSize || !(threadIdx.x & Size));
}

using Neighbor = Pair<float, long long>;

__global__ void warpSelect(const float2* points, int numPoints, int k, Neighbor* out) {
    const int query = blockIdx.x * (blockDim.x / kWarpSize) + threadIdx.x / kWarpSize;
    const int lane = threadIdx.x % kWarpSize;
    Neighbor best{FLT_MAX, -1};

    for (int base = 0; base < numPoints; base += kWarpSize) {
        Neighbor candidate{FLT_MAX, -1};
        if (base + lane < numPoints) {
            float2 p = points[base + lane], q = points[query];
            candidate = {std::abs(p.x - q.x) + std::abs(p.y - q.y), base + lane};
        }
        if (!__any_sync(0xffffffff, candidate < best.shfl(k - 1))) {
            continue;
        }
        warpSort<kWarpSize>(candidate);
        candidate = candidate.shfl(kWarpSize - 1 - lane);
        if (candidate < best) {
            best = candidate;
        }
        BitonicMerge<kWarpSize / 2, Neighbor>::run(best, true);
    }
    if (lane < k) {
        out[query * k + lane] = best;
    }
}

} // namespace gpu
} // namespace knn

int main() {
    constexpr int numPoints = 700, numQueries = 8, k = 6;
    std::vector<float2> points;
    for (unsigned i = 1; i <= numPoints; ++i) {
        points.push_back({(i * 2654435761u >> 23) * 0.5f, (i * i * 40503u % 509) * 0.5f});
    }

    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    float2* devPoints;
    knn::gpu::Neighbor *devOut, out[numQueries][k];
    cudaMallocAsync(&devPoints, numPoints * sizeof(float2), stream);
    cudaMallocAsync(&devOut, sizeof(out), stream);
    cudaMemcpyAsync(devPoints, points.data(), numPoints * sizeof(float2), cudaMemcpyHostToDevice, stream);
    knn::gpu::warpSelect<<<numQueries / 4, 4 * knn::gpu::kWarpSize, 0, stream>>>(devPoints, numPoints, k, devOut);
    cudaMemcpyAsync(out, devOut, sizeof(out), cudaMemcpyDeviceToHost, stream);
    cudaFreeAsync(devPoints, stream);
    cudaFreeAsync(devOut, stream);
    if (cudaStreamSynchronize(stream) != cudaSuccess) {
        return 1;
    }

    for (auto& row : out) {
        for (auto& neighbor : row) {
            std::printf(" %lld@%g", neighbor.v, neighbor.k);
        }
        std::printf("\n");
    }
}
