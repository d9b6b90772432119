// RUN: check-rule %s %t

// A C++ file counts if it uses CUDA.
// RUN: mkdir %t/cpp && echo 'void f(int i) { g(i, i++); }' > %t/cpp/plain.cpp
// RUN: echo '#include <cuda_runtime.h>' > %t/cpp/user.cpp && cat %t/cpp/plain.cpp >> %t/cpp/user.cpp
// RUN: hipshift translate %t/cpp -o %t/cpp-out 2>&1 | FileCheck %s --check-prefix=CPP --implicit-check-not=warning:
// CPP: user.cpp:2:17: warning: GCC evaluates these arguments

#include <cstdlib>
#include <functional>
#include <iostream>
#include <random>

float frand() { return rand() / float(RAND_MAX); }
int operand(int i) { return i; }

void fill(float2 *points, std::mt19937 &rng) {
  std::normal_distribution<float> normal;
  points[0] = make_float2(frand(), 2 * (frand() - 1));
  // DIAG: :[[@LINE-1]]:15: warning: GCC evaluates these arguments {{.*}} [dialect-argument-order]
  points[1] = make_float2(normal(rng), normal(rng));
  // DIAG: :[[@LINE-1]]:15: warning: GCC evaluates these arguments
  points[2] = make_float2(frand(), 0);
  points[3] = {frand(), frand()};
  points[4] = make_float2(operand(0), operand(1));
}

struct Reader {
  const int *at;
  int size;
  __host__ __device__ int take() { return *at++; }
  int twice() { return 2 * take(); }
  int length() { return size; }
};
int counter;
int nextId() { return ++counter; }
int step(int &x) { return x += 2; }
int copy(int x) { return x += 2; }
int cached() { static int value; if (!value) value = 3; return value; }
int number(std::istream &in) { int n; in >> n; return n; }
struct Vec { int x; };
Vec operator-(Vec a, Vec b) { return {a.x - b.x}; }
Vec nextVec() { return {nextId()}; }
__global__ void pair(int, int) {}
#define PAIR(a, b) make_int2(a, b)

void kinds(Reader r, Reader *p, int i, FILE *file) {
  make_int2(r.take(), r.twice());
  // DIAG: :[[@LINE-1]]:3: warning: {{.*}} one changes 'r.at', which another uses
  PAIR(p->take(), p->take());
  // DIAG: :[[@LINE-1]]:3: warning: {{.*}} 'p.at'
  make_int2(counter, nextId());
  // DIAG: :[[@LINE-1]]:3: warning: {{.*}} 'counter'
  dim3 size(step(i), step(i));
  // DIAG: :[[@LINE-1]]:8: warning: {{.*}} 'i'
  pair<<<1, 1>>>(i, i++);
  // DIAG: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} 'i'
  make_int2(number(std::cin), number(std::cin));
  // DIAG: :[[@LINE-1]]:3: warning: {{.*}} 'cin'
  make_int2(fgetc(file), fgetc(file));
  // DIAG: :[[@LINE-1]]:3: warning: {{.*}} 'file'
  nextVec() - nextVec();
  // DIAG: :[[@LINE-1]]:13: warning: GCC evaluates these operands

  make_int3(r.take(), p->take(), r.length());
  make_int2(copy(i), copy(i));
  make_int2(cached(), cached());
  make_int2(nextId() - nextId(), i++);
}

__device__ unsigned lcg(unsigned &state) { return state = state * 1664525 + 1013904223; }
__global__ void k(uint2 *out, unsigned seed) { *out = make_uint2(lcg(seed), lcg(seed)); }

template <class G> int2 point(G &g) { return make_int2(g(), g()); }
// DIAG: :[[@LINE-1]]:46: warning: {{.*}} 'g'
void callables(std::function<int()> next, std::function<int()> other) {
  make_int2(next(), next());
  // DIAG: :[[@LINE-1]]:3: warning: {{.*}} 'next'
  auto dice = std::bind(std::uniform_int_distribution<int>(1, 6), std::mt19937(1));
  make_int2(dice(), dice());
  // DIAG: :[[@LINE-1]]:3: warning: {{.*}} 'dice'
  auto one = [] { return 1; };
  make_int4(one(), one(), next(), other());
}
