// RUN: hipshift translate %s --diff --dump-facts 2>&1 >/dev/null | FileCheck %s --implicit-check-not=warning
// The names that bind something from a missing header have no type, and the parse goes on.

__global__ void kernel(int *out) {
  auto [first, second] = missing::pair();
  *out = __popc(1u);
  // CHECK: '__popc' operands known
}

// Nor have the parentheses of a dependent initialiser.
template <class T> __device__ T shifted(T x, T n) {
  const T count(n);
  return x << count;
}
