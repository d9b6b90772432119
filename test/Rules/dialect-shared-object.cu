// RUN: %nvcc -w -ptx %s -o /dev/null
// RUN: check-rule %s %t
struct Point { float x; __device__ Point() : x(7) {} };
struct Counter { int n = 0; };
struct Plain { float x; __device__ Plain() {} };
template <class T, int N> struct Row { T items[N]; };

template <class T> __global__ void k(float *out) {
  __shared__ Point points[4][2];
  // CHECK: __shared__ hipshift::uninitialized<Point[4][2]> points_storage;
  // CHECK-NEXT: {{^}}  auto &points = points_storage.get();
  static __shared__ __align__(16) Row<T, 2> row;
  // CHECK: static __shared__ __align__(16) hipshift::uninitialized<Row<T, 2>> row_storage;
  __shared__ Point left[2], *best,right;
  // CHECK:      __shared__ hipshift::uninitialized<Point[2]> left_storage;
  // CHECK-NEXT: auto &left = left_storage.get();
  // CHECK-NEXT: {{^}}  __shared__ Point *best;
  // CHECK-NEXT: __shared__ hipshift::uninitialized<Point> right_storage;
  __shared__ Plain plain[4];
  // CHECK: __shared__ Plain plain[4];
  extern __shared__ Point dynamic[];
  // CHECK: extern __shared__ Point dynamic[];
  static_assert(sizeof(points) == 32);
  *out = points[1][1].x + row.items[0].n + plain[0].x + dynamic[0].x;
}
template __global__ void k<Counter>(float *);
