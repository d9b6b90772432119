// RUN: check-rule %s %t

// CHECK: {{^}}void done(void *data);
// CHECK-NEXT: typedef hipError_t (*Init)(unsigned);
void CUDART_CB done(void *data);
typedef CUresult (CUDAAPI *Init)(unsigned);

// CHECK: #define CUDA_CB
// CHECK-NEXT: void CUDA_CB own();
#define CUDA_CB
void CUDA_CB own();
