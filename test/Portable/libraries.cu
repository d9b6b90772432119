// RUN: env AMD_FLAGS="-fsyntax-only --cuda-host-only" check-portable %s %t

// CHECK: #include "hipshift/thrust_names.h"
// CHECK: #include "hipshift/cub/warp/portable_warp_load.cuh"
// CHECK-NEXT: #include "hipshift/portable_cublas_v2.h"
// CHECK-NEXT: #include <thrust/execution_policy.h>
#include <cub/warp/warp_load.cuh>
#include <cublas_v2.h>
#include <thrust/execution_policy.h>

// CHECK: using Load = cub::WarpLoad<int, 4, cub::WARP_LOAD_DIRECT, 32>;
using Load = cub::WarpLoad<int, 4>;

// CHECK: namespace HIPSHIFT_PICK(cub, hipcub) { struct Extra; }
namespace cub { struct Extra; }

// CHECK: == HIPSHIFT_PICK(THRUST_DEVICE_SYSTEM_CUDA, THRUST_DEVICE_SYSTEM_HIP)
#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
// CHECK: auto policy(cudaStream_t stream) { return thrust::cuda::par.on(stream); }
auto policy(cudaStream_t stream) { return thrust::cuda::par.on(stream); }
using Tag = thrust::system::cuda::tag;
#else
#error both vendors have a device system
#endif

void multiply(cublasHandle_t h, float *m, cudaDataType type) {
  // CHECK: HIPSHIFT_PICK(CUDA_R_32F, HIPBLAS_COMPUTE_32F), CUBLAS_GEMM_DEFAULT);
  cublasGemmEx(h, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, m, m, type, 1, m, type, 1, m, m, type, 1,
               CUDA_R_32F, CUBLAS_GEMM_DEFAULT);
  // CHECK: HIPSHIFT_IF_AMD(hipshift::computeType)(type), CUBLAS_GEMM_DEFAULT);
  cublasGemmEx(h, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, m, m, type, 1, m, type, 1, m, m, type, 1,
               type, CUBLAS_GEMM_DEFAULT);
}

// ALIAS-NOT: CUDA_R_32F
// ALIAS-NOT: THRUST
// ALIAS: #define cublasGemmEx hipblasGemmEx
