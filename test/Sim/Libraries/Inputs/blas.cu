#include "arrays.h"
#include <cublas_v2.h>
#include <cuda_fp16.h>

int main() {
  cublasHandle_t h;
  cudaStream_t stream;
  OK(cublasCreate(&h));
  OK(cudaStreamCreate(&stream));
  OK(cublasSetStream(h, stream));
  const double two = 2, one = 1, zero = 0;
  double *a = numbers<double>(64), *b = numbers<double>(64, 7), *c = numbers<double>(64, 5), value;
  auto z = [](double *p) { return reinterpret_cast<cuDoubleComplex *>(p); };
  const cuDoubleComplex factor = {1, -2};

  OK(cublasDaxpy(h, 5, &two, a, 2, c, -1));
  show("axpy", c, 5);
  OK(cublasZdscal(h, 3, &two, z(c), 1));
  show("zdscal", c, 6);
  OK(cublasDnrm2(h, 9, a, 1, &value));
  show("nrm2", &value, 1);
  OK(cublasDzasum(h, 4, z(a), 2, &value));
  show("dzasum", &value, 1);
  cuDoubleComplex product;
  OK(cublasZdotc(h, 4, z(a), 1, z(b), 1, &product));
  show("zdotc", &product.x, 2);
  int index;
  OK(cublasIdamin(h, 9, a, 1, &index));
  show("idamin", &index, 1);
  OK(cublasDrot(h, 3, c, 1, c + 3, 1, &two, &one));
  show("rot", c, 6);

  OK(cublasDgemv(h, CUBLAS_OP_T, 4, 3, &two, a, 5, b, 2, &one, c, 1));
  show("gemv", c, 3);
  OK(cublasDsymv(h, CUBLAS_FILL_MODE_UPPER, 4, &one, a, 4, b, 1, &zero, c, 1));
  show("symv", c, 4);
  OK(cublasZgerc(h, 2, 2, &factor, z(a), 1, z(b), 1, z(c), 2));
  show("gerc", c, 8);
  OK(cublasDtrsv(h, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, 4, a, 4, c, 1));
  show("trsv", c, 4);

  OK(cublasZgemm(h, CUBLAS_OP_C, CUBLAS_OP_T, 2, 2, 3, &factor, z(a), 3, z(b), 2, &factor, z(c), 2));
  show("zgemm", c, 8);
  OK(cublasDsyrk(h, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_T, 3, 4, &one, a, 4, &zero, c, 3));
  show("syrk", c, 9);
  OK(cublasDtrsm(h, CUBLAS_SIDE_RIGHT, CUBLAS_FILL_MODE_UPPER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, 2, 3, &two,
                 dominant<double>(3), 3, c, 2));
  show("trsm", c, 6);
  OK(cublasDtrmm(h, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_T, CUBLAS_DIAG_UNIT, 3, 2, &one, a, 3, b, 3, c, 3));
  show("trmm", c, 6);
  OK(cublasDgeam(h, CUBLAS_OP_T, CUBLAS_OP_N, 2, 3, &two, a, 3, &one, b, 2, c, 2));
  show("geam", c, 6);
  OK(cublasDdgmm(h, CUBLAS_SIDE_RIGHT, 2, 3, a, 2, b, 1, c, 2));
  show("dgmm", c, 6);

  const float single = 1, none = 0;
  float *wide = numbers<float>(6);
  OK(cublasGemmEx(h, CUBLAS_OP_N, CUBLAS_OP_N, 2, 3, 4, &single, numbers<__half>(8), CUDA_R_16F, 2, numbers<__half>(12, 7),
                  CUDA_R_16F, 4, &none, wide, CUDA_R_32F, 2, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  show("gemmEx", wide, 6);

  double **matrices = array({dominant<double>(3), numbers<double>(9)}), **inverses = array({c, c + 9});
  int *pivots = numbers<int>(6), *info = numbers<int>(2);
  OK(cublasDgetrfBatched(h, 3, matrices, 3, pivots, info, 2));
  show("getrf pivots", pivots, 6);
  OK(cublasDgetriBatched(h, 3, matrices, 3, pivots, inverses, 3, info, 2));
  show("getri", c, 18);
  show("info", info, 2);
  printf("a short leading dimension is refused: %d\n",
         cublasDgemv(h, CUBLAS_OP_N, 4, 3, &one, a, 3, b, 1, &one, c, 1) == CUBLAS_STATUS_INVALID_VALUE);
  OK(cublasDestroy(h));
}
