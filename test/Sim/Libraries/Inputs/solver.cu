#include "arrays.h"
#include <cusolverDn.h>

int main() {
  cusolverDnHandle_t h;
  OK(cusolverDnCreate(&h));
  int size, *info = numbers<int>(1), *pivots = numbers<int>(4);
  auto work = [&] { return numbers<double>(size + 1); };

  double *a = numbers<double>(16), *b = numbers<double>(8, 7);
  OK(cusolverDnDgetrf_bufferSize(h, 4, 4, a, 4, &size));
  OK(cusolverDnDgetrf(h, 4, 4, a, 4, work(), pivots, info));
  OK(cusolverDnDgetrs(h, CUBLAS_OP_T, 4, 2, a, 4, pivots, b, 4, info));
  show("LU", b, 8);

  a = dominant<double>(4), b = numbers<double>(4);
  OK(cusolverDnDpotrf_bufferSize(h, CUBLAS_FILL_MODE_LOWER, 4, a, 4, &size));
  OK(cusolverDnDpotrf(h, CUBLAS_FILL_MODE_LOWER, 4, a, 4, work(), size, info));
  OK(cusolverDnDpotrs(h, CUBLAS_FILL_MODE_LOWER, 4, 1, a, 4, b, 4, info));
  show("Cholesky", b, 4);
  OK(cusolverDnDpotrf(h, CUBLAS_FILL_MODE_LOWER, 2, array<double>({1, 2, 2, 1}), 2, work(), size, info));
  show("the minor that is not positive", info, 1);

  a = numbers<double>(12), b = numbers<double>(4, 7);
  double *tau = numbers<double>(3);
  OK(cusolverDnDgeqrf_bufferSize(h, 4, 3, a, 4, &size));
  OK(cusolverDnDgeqrf(h, 4, 3, a, 4, tau, work(), size, info));
  OK(cusolverDnDormqr_bufferSize(h, CUBLAS_SIDE_LEFT, CUBLAS_OP_T, 4, 1, 3, a, 4, tau, b, 4, &size));
  OK(cusolverDnDormqr(h, CUBLAS_SIDE_LEFT, CUBLAS_OP_T, 4, 1, 3, a, 4, tau, b, 4, work(), size, info));
  show("Q times b", b, 4, true);
  OK(cusolverDnDorgqr_bufferSize(h, 4, 3, 3, a, 4, tau, &size));
  OK(cusolverDnDorgqr(h, 4, 3, 3, a, 4, tau, work(), size, info));
  show("Q", a, 12, true);

  a = dominant<double>(3);
  OK(cusolverDnDsyevd_bufferSize(h, CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_UPPER, 3, a, 3, b, &size));
  OK(cusolverDnDsyevd(h, CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_UPPER, 3, a, 3, b, work(), size, info));
  show("eigenvalues", b, 3);
  show("eigenvectors", a, 9, true);

  auto z = [](double *p) { return reinterpret_cast<cuDoubleComplex *>(p); };
  double *u = numbers<double>(12);
  OK(cusolverDnZgesvd_bufferSize(h, 3, 2, &size));
  OK(cusolverDnZgesvd(h, 'S', 'N', 3, 2, z(numbers<double>(12)), 3, b, z(u), 3, nullptr, 2,
                      z(numbers<double>(2 * size)), size, numbers<double>(8), info));
  show("singular values", b, 2);

  cusolverDnParams_t options;
  size_t device, host;
  int64_t *wide = numbers<int64_t>(4);
  a = numbers<double>(16), b = numbers<double>(4, 7);
  OK(cusolverDnCreateParams(&options));
  OK(cusolverDnXgetrf_bufferSize(h, options, 4, 4, CUDA_R_64F, a, 4, CUDA_R_64F, &device, &host));
  OK(cusolverDnXgetrf(h, options, 4, 4, CUDA_R_64F, a, 4, wide, CUDA_R_64F, numbers<char>(device + 1), device,
                      malloc(host), host, info));
  OK(cusolverDnXgetrs(h, options, CUBLAS_OP_N, 4, 1, CUDA_R_64F, a, 4, wide, CUDA_R_64F, b, 4, info));
  show("LU with named types", b, 4);
  show("info", info, 1);
  OK(cusolverDnDestroy(h));
}
