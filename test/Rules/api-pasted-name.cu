// RUN: check-rule %s %t

#include <cublas_v2.h>
#include <cuda_runtime.h>

// CHECK: #define GPU(name) hip##name
// CHECK-NEXT: #define COPY(way) hipMemcpy ## way
// CHECK-NEXT: #define BLAS(T, f) hipblas##T##f{{$}}
// CHECK-NEXT: #define OWN(name) void cuda##name()
#define GPU(name) cuda##name
#define COPY(way) cudaMemcpy ## way
#define BLAS(T, f) cublas##T##f##_v2
#define OWN(name) void cuda##name()

OWN(Blur);

void f(float *p, cublasHandle_t h) {
  // CHECK: GPU(DeviceProp_t) properties;
  // CHECK-NEXT: GPU(Memcpy(p, p, 4, COPY(HostToDevice)));
  // CHECK-NEXT: GPU(HostFree)(p);
  GPU(DeviceProp) properties;
  GPU(Memcpy(p, p, 4, COPY(HostToDevice)));
  GPU(FreeHost)(p);
  BLAS(S, scal)(h, 1, p, p, 1);
  cudaBlur();
#ifdef MORE
  // DIAG: warning: this macro makes 'cudaInitDevice', which has no counterpart
  GPU(InitDevice)(0, 0, 0);
  // DIAG: warning: this macro makes 'cudaBlur', and will make 'hipBlur'
  GPU(Blur)();
#endif
}

#define SHORT(rest) cu##rest
// CHECK: #define SHORT(rest) hip##rest
void cut(void *p) { SHORT(daFree)(p); SHORT(Init)(0); }
// CHECK: { SHORT(Free)(p); SHORT(Init)(0); }
