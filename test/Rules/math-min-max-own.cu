// RUN: check-rule %s %t
// A template of the project's takes the place of CUDA's overloads, also where a
// macro hides its namespace and the operands' types are unknown.
#define BEGIN_LIBRARY namespace library {
#define END_LIBRARY }

BEGIN_LIBRARY
template <class T> __host__ __device__ constexpr T max(T a, T b) { return a < b ? b : a; }

template <int Threads> struct Storage {
  int data[max(Threads, 64)];
  // CHECK: int data[max(Threads, 64)];
};
END_LIBRARY

library::Storage<128> storage;
