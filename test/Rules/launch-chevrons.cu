// RUN: check-rule %s %t
#include <cuda_runtime.h>

template <class T> struct Box { T value; };
template <class T> __global__ void fill(T *) {}
__global__ void plain(int *) {}

struct Log {};
template <class T> Log &operator<<(Log &log, Box<T>) { return log; }

#define LAUNCH(k, p) k << <1, 1 >> >(p)
// CHECK: #define LAUNCH(k, p) k <<<1, 1 >>>(p)

void run(int *p, Box<Box<int>> *nested, int n, Log log) {
  plain << <1, n >> > (p);
  // CHECK: plain <<<1, n >>> (p);
  plain< < <n << 1, n >> 1> > >(p);
  // CHECK: plain<<<n << 1, n >> 1>>>(p);
  fill<Box<Box<int>>> <<< sizeof(Box<Box<int> >), 1 >> >(nested);
  // CHECK: fill<Box<Box<int>>> <<< sizeof(Box<Box<int> >), 1 >>>(nested);
  plain << /* one */ <1, 1>>>(p);
  // CHECK: plain <<< /* one */ 1, 1>>>(p);
  LAUNCH(plain, p);

  Box<Box<Box<int> > > spaced;
  // CHECK: Box<Box<Box<int> > > spaced;
  operator<< <int>(log, Box<int>{});
  // CHECK: operator<< <int>(log, Box<int>{});
}
