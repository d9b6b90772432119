// RUN: %nvcc -w -ptx %s -o /dev/null
// RUN: check-rule %s %t
constexpr int Early = 1;
template <class T> __device__ T clamp(T x, T, int steps);
// CHECK: T clamp(T x, T = T(0), int steps = Early + 1);
template <class T> __device__ T clamp(T x, T low = T(0), int steps = Early + 1) { return x + low + steps; }
// CHECK: T clamp(T x, T low, int steps) {

template <class T> struct Row { __device__ T at(int i); };
// CHECK: T at(int i = 0); };
template <class T> __device__ T Row<T>::at(int i = 0) { return i; }
// CHECK: T Row<T>::at(int i) {

__device__ int plain(int x);
__device__ int plain(int x = 1) { return x; }
// CHECK: int plain(int x = 1) {

__global__ void k(int *p) { *p = clamp(*p) + Row<int>().at() + plain(); }

#ifdef STUCK
template <class T> __device__ T scale(T x, int by);
constexpr int Late = 2;
// DIAG: :[[@LINE+1]]:53: warning: only nvcc lets a template get a default argument after its first declaration; move
template <class T> __device__ T scale(T x, int by = Late) { return x * by; }
#endif
