// Code that only nvcc accepts, and code that asks which compiler, GPU and toolkit it has.
#include <cstdio>

#ifdef __CUDACC__
#define ANYWHERE __host__ __device__
#else
#define ANYWHERE
#endif

struct Cell {
  int column;
  unsigned char shade;
};

// nvcc never runs the constructor of a __shared__ object.
struct Extent {
  __device__ Extent() : low(1000), high(-1000) {}
  int low, high;
};

template <class T> struct Tile {
  T values[4];
  template <int I> ANYWHERE T at(int step) const { return values[I * step]; }
};

template <class T> ANYWHERE T corners(const Tile<T> &tile) { return tile.at<0>(1) + tile.at<1>(3); }

__device__ int scaled(int x);
int scaled(int x) {
  register int factor = 3;
#if CUDART_VERSION >= 11000
  factor += 4;
#endif
#if __CUDACC_VER_MAJOR__ < 9
  factor = 0;
#endif
  return x * factor;
}

ANYWHERE int side() {
#if !defined(__CUDA_ARCH__)
  return 1;
#elif __CUDA_ARCH__ >= 600
  return 2;
#else
  return 3;
#endif
}

struct Settings {
  int bias[4];
};

__global__ void __launch_bounds__(96, 2) measure(const __grid_constant__ Settings settings, int *out) {
  __shared__ Extent extent;
  if (threadIdx.x == 0)
    extent.low = extent.high = 500;
  __syncthreads();
  Cell cell{threadIdx.x, threadIdx.x * 5};
  Tile<int> tile{{cell.column, 0, 0, cell.shade}};
  int value = scaled(corners(tile)) + settings.bias[threadIdx.x % 4];
  atomicMin(&extent.low, value);
  atomicMax(&extent.high, value);
  __syncthreads();
  if (threadIdx.x == 0) {
    out[0] = extent.low;
    out[1] = extent.high;
    out[2] = side();
  }
}

int main() {
  int *out, got[3];
  cudaMalloc(&out, sizeof got);
  size_t threads = 96;
  measure<< <{1, 1}, {threads}>> >(Settings{{-7, 1, 2, 3}}, out);
  cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
  std::printf("low %d high %d device side %d host side %d\n", got[0], got[1], got[2], side());
  return cudaGetLastError() != cudaSuccess;
}
