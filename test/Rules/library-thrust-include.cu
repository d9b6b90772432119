// RUN: check-rule %s %t
// CHECK:      #include <hip/hip_runtime.h>
// CHECK-NEXT: #include <thrust/sequence.h>
// CHECK-NEXT: #include <thrust/sort.h>
// CHECK-NOT:  #include
#include <thrust/sort.h>

int count(int);

void shuffle(int *first, int *last) {
  thrust::sequence(first, last, count(0));
  thrust::sort(first, last);
}
