// Block matching between two pitched video frames, four pixels to an instruction.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

namespace video { namespace device
{
    enum { BLOCK = 8, RANGE = 4, WIDTH = 72, HEIGHT = 40 };

    template <typename T> struct PtrStep
    {
        T* data;
        size_t step;
        __host__ __device__ __forceinline__ T* ptr(int y) const { return (T*)((char*)data + y * step); }
    };

    struct Warp
    {
        enum { LOG_WARP_SIZE = 5, WARP_SIZE = 1 << LOG_WARP_SIZE };
        static __device__ __forceinline__ unsigned int laneId()
        {
            unsigned int ret;
            asm volatile("mov.u32 %0, %laneid;" : "=r"(ret));
            return ret;
        }
    };

    static __device__ __forceinline__ unsigned int load4(const unsigned char* row, int x)
    {
        const unsigned int* words = (const unsigned int*)row + x / 4;
        return __funnelshift_r(words[0], words[1], 8 * (x % 4));
    }

    // The 8x8 threads try one displacement each, in two warps.
    __global__ void matchBlocks(PtrStep<unsigned char> prev, PtrStep<unsigned char> cur, short4* motion)
    {
        __shared__ unsigned int winners[2];
        const int tid = threadIdx.y * blockDim.x + threadIdx.x;
        const int x0 = RANGE + blockIdx.x * BLOCK, y0 = RANGE + blockIdx.y * BLOCK;

        unsigned int cost = 0;
        for (int y = y0; y < y0 + BLOCK; ++y)
            for (int x = x0; x < x0 + BLOCK; x += 4)
            {
                const unsigned int a = load4(cur.ptr(y), x);
                const unsigned int b = load4(prev.ptr(y + threadIdx.y - RANGE), x + threadIdx.x - RANGE);
                // Differences at the level of noise do not count.
                cost += __vsadu4(a & __vcmpgtu4(__vabsdiffu4(a, b), 0x02020202), b & __vcmpgtu4(__vabsdiffu4(a, b), 0x02020202));
            }

        unsigned int packed = cost << 6 | tid;
    #if defined __CUDA_ARCH__ && __CUDA_ARCH__ >= 800
        packed = __reduce_min_sync(0xFFFFFFFFU, packed);
    #elif defined __CUDA_ARCH__ && __CUDA_ARCH__ >= 300
        for (int delta = Warp::WARP_SIZE / 2; delta; delta >>= 1)
            packed = ::min(packed, __shfl_down_sync(0xFFFFFFFFU, packed, delta));
    #endif
        if (Warp::laneId() == 0)
            winners[tid >> Warp::LOG_WARP_SIZE] = packed;
        __syncthreads();

        if (tid == 0)
        {
            packed = ::min(winners[0], winners[1]);
            motion[blockIdx.y * gridDim.x + blockIdx.x] = make_short4(packed % 8 - RANGE, packed / 8 % 8 - RANGE, packed >> 6, 0);
        }
    }
}}

using namespace video::device;

static PtrStep<unsigned char> uploadFrame(int time)
{
    std::vector<unsigned char> pixels;
    for (int y = 0; y < HEIGHT; ++y)
        for (int x = 0; x < WIDTH; ++x)
        {
            const int u = x + time * (y / 12 - 1) + 8, v = y + time * (x / 20 - 2) + 8;
            pixels.push_back((u * u * 3 + v * v * 5 + u * v) / 4 + time * (x % 5));
        }
    PtrStep<unsigned char> frame;
    cudaMallocPitch(&frame.data, &frame.step, WIDTH + 4, HEIGHT);
    cudaMemset2D(frame.data, frame.step, 0, WIDTH + 4, HEIGHT);
    cudaMemcpy2D(frame.data, frame.step, pixels.data(), WIDTH, WIDTH, HEIGHT, cudaMemcpyHostToDevice);
    return frame;
}

int main()
{
    const dim3 grid(WIDTH / BLOCK - 1, HEIGHT / BLOCK - 1);
    short4 *motion, *mapped;
    cudaHostAlloc(&motion, grid.x * grid.y * sizeof(short4), cudaHostAllocMapped);
    cudaHostGetDevicePointer(&mapped, motion, 0);

    matchBlocks<<<grid, dim3(2 * RANGE, 2 * RANGE)>>>(uploadFrame(0), uploadFrame(1), mapped);
    if (cudaSuccess != cudaDeviceSynchronize())
        return 1;

    for (unsigned i = 0; i < grid.x * grid.y; ++i)
        printf("%+d%+d/%-5d%c", motion[i].x, motion[i].y, motion[i].z, (i + 1) % grid.x ? ' ' : '\n');
    return 0;
}
