// nvcc folds const host variables into device code. Clang takes only those that
// it can evaluate at once: none that reads a vector's component, and no instance
// of a template.
#include <cstdio>

const int2 Size = {8, 6};
const float3 Spacing = {0.5f, 2, 4};
const int Neighbours[4] = {-1, 1, -Size.x, Size.x};
const int2 Transposed = {Size.y, Size.x};
#define DEPTH Spacing.z
const float Depth = DEPTH * 3;

constexpr int area(int2 size) { return size.x * size.y; }
const int Cells = area(Size);

const double Pi = 3.25;
template <class T> const T Weights[2] = {T(-4), T(1)};
template <class T> const T Turn = T(2 * Pi);
const float HalfTurn = Turn<float> / 2;

template <class T> struct Filter {
  static const T gain;
  static inline const T taps[2] = {3, 5};
};
template <class T> const T Filter<T>::gain = T(1.5);

constexpr uint4 Tile{2, 3, 4, 5};
__constant__ unsigned Strides[Tile.x] = {Tile.z, Tile.z * Tile.w};

template <class T> __device__ T filter() {
  const T gain = Filter<T>::gain, tap = Filter<T>::taps[1];
  return gain * tap;
}

__global__ void fold(double *out) {
  const int up = Neighbours[2], rows = Transposed.x, centre = Weights<int>[0];
  out[0] = up;
  out[1] = rows;
  out[2] = Depth;
  out[3] = Cells;
  out[4] = centre;
  out[5] = HalfTurn;
  out[6] = filter<float>();
  out[7] = Strides[threadIdx.x + 1];
}

int main() {
  double *out;
  if (cudaMallocHost(&out, 8 * sizeof(double)) != cudaSuccess)
    return 1;
  fold<<<1, 1>>>(out);
  if (cudaDeviceSynchronize() != cudaSuccess)
    return 1;
  for (int i = 0; i < 8; ++i)
    std::printf("%g\n", out[i]);
  for (int i = 0; i < 2; ++i)
    std::printf("%d %g\n", Neighbours[i + 2], Weights<double>[i]);
}
