// Typical calls of each library, and each one whose arguments differ, compile with ROCm 6.4 and 7.2.
// RUN: check-rule %s %t
// RUN: %amdcc --offload-arch=gfx942 --cuda-host-only -fsyntax-only -w -I%{sdk}/rocm7-headers/include \
// RUN:   %t/out/library-calls.cu

#include <cublasLt.h>
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#include <curand_kernel.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <nccl.h>
#include <nvrtc.h>
#include <nvtx3/nvToolsExtCudaRt.h>

// CHECK: #if HIPSHIFT_CUBLAS_VERSION < 11000 || HIPSHIFT_CUSPARSE_VER_MAJOR < 11
#if CUBLAS_VERSION < 11000 || CUSPARSE_VER_MAJOR < 11
#error too old
#endif

void blas(cublasHandle_t h, cuComplex *z, float **batch, const float *const *inputs, const int *pivots,
          void **any, int *info, float one) {
  // CHECK: hipblasSetMathMode(h, HIPBLAS_DEFAULT_MATH);
  // CHECK-NEXT: hipblasCscal(h, 1, z, z, 1);
  // CHECK-NEXT: hipblasSgetriBatched(h, 1, (float **)inputs, 1, (int *)pivots, batch, 1, info, 1);
  // CHECK-NEXT: hipblasSgetrsBatched(h, HIPBLAS_OP_N, 1, 1, batch, 1, pivots, batch, 1, info, 1);
  cublasSetMathMode(h, CUBLAS_TF32_TENSOR_OP_MATH);
  cublasCscal_v2(h, 1, z, z, 1);
  cublasSgetriBatched(h, 1, inputs, 1, pivots, batch, 1, info, 1);
  cublasSgetrsBatched(h, CUBLAS_OP_N, 1, 1, batch, 1, pivots, batch, 1, info, 1);
  cublasGemmBatchedEx(h, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, z, any, CUDA_R_32F, 1, any, CUDA_R_32F, 1, z, any,
                      CUDA_R_32F, 1, 1, CUDA_R_32F, CUBLAS_GEMM_DEFAULT);
  cublasSgemmEx(h, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &one, z, CUDA_R_16F, 1, z, CUDA_R_16F, 1, &one, z,
                CUDA_R_16F, 1);
  const char *text = cublasGetStatusString(cublasSetWorkspace(h, z, 8));
}

void light(cublasLtMatmulDesc_t d, cudaDataType_t scale, cublasLtEpilogue_t e = CUBLASLT_EPILOGUE_GELU_BIAS) {
  cublasLtMatmulDescCreate(&d, CUBLAS_COMPUTE_32F, scale);
  cublasLtMatmulDescSetAttribute(d, CUBLASLT_MATMUL_DESC_EPILOGUE, &e, sizeof(e));
  // DIAG: warning: hipBLASLt cannot change a scale type
  cublasLtMatmulDescSetAttribute(d, CUBLASLT_MATMUL_DESC_SCALE_TYPE, &scale, sizeof(scale));
}

void fft(cufftHandle plan, cufftComplex *z) {
  cufftPlan1d(&plan, 8, CUFFT_C2C, 1);
  // CHECK: hipfftExecC2C(plan, z, z, HIPFFT_BACKWARD);
  cufftExecC2C(plan, z, z, CUFFT_INVERSE);
}

__global__ void draw(float *v) {
  curandStatePhilox4_32_10_t state;
  curand_init(1, threadIdx.x, 0, &state);
  skipahead(4ULL, &state);
  *v = curand_uniform4(&state).x + curand_normal(&state) + curand(&state);
}

void generate(curandGenerator_t g, float *v, unsigned *constants, curandDirectionVectors32_t *vectors) {
  curandCreateGenerator(&g, CURAND_RNG_PSEUDO_DEFAULT);
  curandGenerateUniform(g, v, 8);
  curandGetScrambleConstants32(&constants);
  curandGetDirectionVectors32(&vectors, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
}

void sparse(cusparseHandle_t h, cusparseSpMatDescr_t a, cusparseDnVecDescr_t x, int *i, float *v) {
  cusparseCreateCsr(&a, 1, 1, 1, i, i, v, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
  cusparseSpMV(h, CUSPARSE_OPERATION_NON_TRANSPOSE, v, a, x, v, x, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, v);
}

void solve(cusolverDnHandle_t h, syevjInfo_t jacobi, double *a, int *info) {
  cusolverDnDpotrf(h, CUBLAS_FILL_MODE_LOWER, 1, a, 1, a, 1, info);
  cusolverDnDsyevj(h, CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_LOWER, 1, a, 1, a, a, 1, info, jacobi);
}

// CHECK: ncclAllReduce(v, v, 1, ncclFloat, ncclSum, group, s);
void reduce(ncclComm_t group, float *v, cudaStream_t s) { ncclAllReduce(v, v, 1, ncclFloat, ncclSum, group, s); }

void compile(nvrtcProgram p, char *code, char **options) {
  nvrtcCreateProgram(&p, code, "k.cu", 0, NULL, NULL);
  // DIAG: warning: 'hiprtcCompileProgram' differs from 'nvrtcCompileProgram': source text and options
  nvrtcCompileProgram(p, 1, options);
  // CHECK: hiprtcGetCode(p, code);
  nvrtcGetPTX(p, code);
}

void annotate(cudaStream_t s) {
  nvtxEventAttributes_t event = {0};
  event.version = NVTX_VERSION;
  event.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
  event.colorType = NVTX_COLOR_ARGB;
  event.messageType = NVTX_MESSAGE_TYPE_ASCII;
  event.message.ascii = "step";
  // CHECK: roctxRangeStop(hipshift::nvtx::rangeStartEx(&event));
  nvtxRangeEnd(nvtxRangeStartEx(&event));
  nvtxNameCudaStreamA(s, "main");
}
