// RUN: check-rule %s %t
#include <cuda_runtime.h>
#include <map>
#include <vector>

__global__ void k(int2) {}
void take(dim3);
struct Launcher { Launcher(dim3); void go(); };

#define ROWS(n) k<<<{n, 1, 2}, {32, 4}>>>({1, 2})
// CHECK: #define ROWS(n) k<<<dim3(n, 1, 2), dim3(32, 4)>>>({1, 2})
#define SHAPE(a, b) dim3{a, b}
// CHECK: #define SHAPE(a, b) dim3(a, b)

template <class T> dim3 cover(T n) {
  k<<<{n, n,}, 1>>>({});
  // CHECK: k<<<dim3(n, n), 1>>>({});
  dim3 grid;
  grid = {n, 2};
  // CHECK: grid = dim3(n, 2);
  return {n, 1};
  // CHECK: return dim3(n, 1);
}

struct Plan {
  int rows;
  dim3 grid{rows, 1};
  // CHECK: dim3 grid = dim3(rows, 1);
  dim3 block;
  Plan(int n) : rows{n}, block{n, 2} {}
  // CHECK: Plan(int n) : rows{n}, block(n, 2) {}
};

void run(int n, size_t wide, unsigned fits, const std::vector<int> &v, std::map<int, int> &unknown) {
  dim3 a{n, 1}, b{wide};
  // CHECK: dim3 a(n, 1), b(wide);
  const dim3 c = {v.size(), 2};
  // CHECK: const dim3 c = dim3(v.size(), 2);
  dim3 d{unknown[0]};
  // CHECK: dim3 d(unknown[0]);
  dim3 vexing{int(wide)};
  // CHECK: dim3 vexing = dim3(int(wide));
  Launcher l(dim3{n});
  // CHECK: Launcher l(dim3(n, 1));
  l.go();
  dim3 list[] = {{n, 1}, {2, 2}};
  // CHECK: dim3 list[] = {dim3(n, 1), {2, 2}};
  take({n, n});
  // CHECK: take(dim3(n, n));
  k<<<dim3{n}, SHAPE(n, n)>>>({n, n});
  // CHECK: k<<<dim3(n), SHAPE(n, n)>>>({n, n});
  ROWS(n);
  cover(n);
#ifdef OFF
  dim3 off{n, n};
  // CHECK: dim3 off(n, n);
#endif

  constexpr int Eight = 8;
  dim3 literal{4, 4}, exact{fits, Eight};
  // CHECK: dim3 literal{4, 4}, exact{fits, Eight};
  int pair[] = {n, n};
  // CHECK: int pair[] = {n, n};
}

#define LAUNCH(kernel, ...) kernel<<<__VA_ARGS__>>>
#define SAME(...) __VA_ARGS__
__global__ void shaped(int2) {}
void through_macro(int n) {
  LAUNCH(shaped, {n, 2}, {32, 4})({n, n});
  // CHECK: LAUNCH(shaped, dim3(n, 2), dim3(32, 4))({n, n});
  int list[] = SAME({n, 2});
  // CHECK: SAME({n, 2});
}
