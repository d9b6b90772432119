// hipshift: off
// cuBLAS's first interface, cublas.h, which hipBLAS lacks. It has no handles,
// takes letters for options and numbers by value, and returns its results.

#ifndef HIPSHIFT_BLAS_LEGACY_H
#define HIPSHIFT_BLAS_LEGACY_H

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__) ||                       \
    defined(__HIP_PLATFORM_NVIDIA__)

#ifndef HIPBLAS_V2
#define HIPBLAS_V2
#endif
#ifndef HIPBLAS_USE_HIP_HALF
#define HIPBLAS_USE_HIP_HALF
#endif

#if defined(__cplusplus)
extern "C++" { // A C header may include this one within `extern "C"`.
#define HIPSHIFT_BLAS_NAME(name) hipblas##name
#define HIPSHIFT_BLAS_INLINE inline
#else
#define HIPSHIFT_BLAS_NAME(name) hipshift_blas_##name
#define HIPSHIFT_BLAS_INLINE static inline
#endif

#include <hipblas/hipblas.h>
#include <string.h>

// Weak, so that a program's C and C++ files share them.
// NOLINTBEGIN(misc-definitions-in-headers)
__attribute__((weak)) hipblasHandle_t hipshift_blas_shared_handle;
__attribute__((weak)) hipblasStatus_t hipshift_blas_last_error;
// NOLINTEND(misc-definitions-in-headers)

HIPSHIFT_BLAS_INLINE hipblasStatus_t hipshift_blas_init(void) {
  return hipshift_blas_shared_handle
             ? HIPBLAS_STATUS_SUCCESS
             : hipblasCreate(&hipshift_blas_shared_handle);
}

// Many programs never call cublasInit.
HIPSHIFT_BLAS_INLINE hipblasHandle_t hipshift_blas_handle(void) {
  hipshift_blas_init();
  return hipshift_blas_shared_handle;
}

HIPSHIFT_BLAS_INLINE hipblasStatus_t hipshift_blas_shutdown(void) {
  hipblasHandle_t handle = hipshift_blas_shared_handle;
  hipshift_blas_shared_handle = NULL; // NOLINT(modernize-use-nullptr): for C.
  return handle ? hipblasDestroy(handle) : HIPBLAS_STATUS_SUCCESS;
}

HIPSHIFT_BLAS_INLINE hipblasStatus_t hipshift_blas_get_error(void) {
  hipblasStatus_t status = hipshift_blas_last_error;
  hipshift_blas_last_error = HIPBLAS_STATUS_SUCCESS;
  return status;
}

HIPSHIFT_BLAS_INLINE hipblasStatus_t
hipshift_blas_set_stream(hipStream_t stream) {
  return hipblasSetStream(hipshift_blas_handle(), stream);
}

HIPSHIFT_BLAS_INLINE hipblasStatus_t hipshift_blas_alloc(int count, int size,
                                                         void **pointer) {
  if (count <= 0 || size <= 0)
    return HIPBLAS_STATUS_INVALID_VALUE;
  return hipMalloc(pointer, (size_t)count * (size_t)size) == hipSuccess
             ? HIPBLAS_STATUS_SUCCESS
             : HIPBLAS_STATUS_ALLOC_FAILED;
}

HIPSHIFT_BLAS_INLINE hipblasStatus_t hipshift_blas_free(void *pointer) {
  return hipFree(pointer) == hipSuccess ? HIPBLAS_STATUS_SUCCESS
                                        : HIPBLAS_STATUS_INTERNAL_ERROR;
}

// Each of hipBLAS's enums counts on from its first value, in the order of
// `letters`. A wrong letter gives a value that hipBLAS refuses.
HIPSHIFT_BLAS_INLINE int hipshift_blas_option(char letter, const char *letters,
                                              int first) {
  const char *found = strchr(letters, letter | ' ');
  return found ? first + (int)(found - letters) : 0;
}

HIPSHIFT_BLAS_INLINE void hipshift_blas_note(hipblasStatus_t status) {
  if (status != HIPBLAS_STATUS_SUCCESS)
    hipshift_blas_last_error = status == HIPBLAS_STATUS_INVALID_ENUM
                                   ? HIPBLAS_STATUS_INVALID_VALUE
                                   : status;
}

// clang-format off
#define HIPSHIFT_BLAS_OP(letter) (hipblasOperation_t)hipshift_blas_option(letter, "ntc", HIPBLAS_OP_N)
#define HIPSHIFT_BLAS_UPLO (hipblasFillMode_t)hipshift_blas_option(uplo, "ul", HIPBLAS_FILL_MODE_UPPER)
#define HIPSHIFT_BLAS_DIAG (hipblasDiagType_t)hipshift_blas_option(diag, "nu", HIPBLAS_DIAG_NON_UNIT)
#define HIPSHIFT_BLAS_SIDE (hipblasSideMode_t)hipshift_blas_option(side, "lr", HIPBLAS_SIDE_LEFT)
#define HIPSHIFT_BLAS_SHAPE HIPSHIFT_BLAS_UPLO, HIPSHIFT_BLAS_OP(op), HIPSHIFT_BLAS_DIAG

#define HIPSHIFT_BLAS_ROUTINE(name, parameters, ...) \
  HIPSHIFT_BLAS_INLINE void HIPSHIFT_BLAS_NAME(name) parameters { \
    hipshift_blas_note(hipblas##name(hipshift_blas_handle(), __VA_ARGS__)); \
  }
#define HIPSHIFT_BLAS_FUNCTION(Result, name, parameters, ...) \
  HIPSHIFT_BLAS_INLINE Result HIPSHIFT_BLAS_NAME(name) parameters { \
    Result result; \
    memset((void *)&result, 0, sizeof result); \
    hipshift_blas_note(hipblas##name(hipshift_blas_handle(), __VA_ARGS__, &result)); \
    return result; \
  }

// P and p are the letter of the type T. R is its real type, and RP starts the
// names of functions that give one.
#define HIPSHIFT_BLAS_FOR_ALL(P, p, T, RP, R) \
  HIPSHIFT_BLAS_FUNCTION(int, I##p##amax, (int n, const T *x, int incx), n, x, incx) \
  HIPSHIFT_BLAS_FUNCTION(int, I##p##amin, (int n, const T *x, int incx), n, x, incx) \
  HIPSHIFT_BLAS_FUNCTION(R, RP##asum, (int n, const T *x, int incx), n, x, incx) \
  HIPSHIFT_BLAS_FUNCTION(R, RP##nrm2, (int n, const T *x, int incx), n, x, incx) \
  HIPSHIFT_BLAS_ROUTINE(P##axpy, (int n, T alpha, const T *x, int incx, T *y, int incy), n, &alpha, x, incx, y, incy) \
  HIPSHIFT_BLAS_ROUTINE(P##copy, (int n, const T *x, int incx, T *y, int incy), n, x, incx, y, incy) \
  HIPSHIFT_BLAS_ROUTINE(P##rot, (int n, T *x, int incx, T *y, int incy, R c, T s), n, x, incx, y, incy, &c, &s) \
  HIPSHIFT_BLAS_ROUTINE(P##scal, (int n, T alpha, T *x, int incx), n, &alpha, x, incx) \
  HIPSHIFT_BLAS_ROUTINE(P##swap, (int n, T *x, int incx, T *y, int incy), n, x, incx, y, incy) \
  HIPSHIFT_BLAS_ROUTINE(P##gemv, (char op, int m, int n, T alpha, const T *a, int lda, const T *x, int incx, T beta, T *y, int incy), \
                   HIPSHIFT_BLAS_OP(op), m, n, &alpha, a, lda, x, incx, &beta, y, incy) \
  HIPSHIFT_BLAS_ROUTINE(P##gbmv, (char op, int m, int n, int kl, int ku, T alpha, const T *a, int lda, const T *x, int incx, T beta, T *y, int incy), \
                   HIPSHIFT_BLAS_OP(op), m, n, kl, ku, &alpha, a, lda, x, incx, &beta, y, incy) \
  HIPSHIFT_BLAS_TRIANGULAR(P##trmv, P##tbmv, P##tpmv, T) \
  HIPSHIFT_BLAS_TRIANGULAR(P##trsv, P##tbsv, P##tpsv, T) \
  HIPSHIFT_BLAS_ROUTINE(P##gemm, (char opa, char opb, int m, int n, int k, T alpha, const T *a, int lda, const T *b, int ldb, T beta, T *c, int ldc), \
                   HIPSHIFT_BLAS_OP(opa), HIPSHIFT_BLAS_OP(opb), m, n, k, &alpha, a, lda, b, ldb, &beta, c, ldc) \
  HIPSHIFT_BLAS_MIRRORED_MATRICES(P##symm, P##syrk, P##syr2k, T, T) \
  HIPSHIFT_BLAS_ROUTINE(P##trmm, (char side, char uplo, char op, char diag, int m, int n, T alpha, const T *a, int lda, T *b, int ldb), \
                   HIPSHIFT_BLAS_SIDE, HIPSHIFT_BLAS_SHAPE, m, n, &alpha, a, lda, b, ldb, b, ldb) \
  HIPSHIFT_BLAS_ROUTINE(P##trsm, (char side, char uplo, char op, char diag, int m, int n, T alpha, const T *a, int lda, T *b, int ldb), \
                   HIPSHIFT_BLAS_SIDE, HIPSHIFT_BLAS_SHAPE, m, n, &alpha, (T *)a, lda, b, ldb)

#define HIPSHIFT_BLAS_TRIANGULAR(full, banded, packed, T) \
  HIPSHIFT_BLAS_ROUTINE(full, (char uplo, char op, char diag, int n, const T *a, int lda, T *x, int incx), HIPSHIFT_BLAS_SHAPE, n, a, lda, x, incx) \
  HIPSHIFT_BLAS_ROUTINE(banded, (char uplo, char op, char diag, int n, int k, const T *a, int lda, T *x, int incx), HIPSHIFT_BLAS_SHAPE, n, k, a, lda, x, incx) \
  HIPSHIFT_BLAS_ROUTINE(packed, (char uplo, char op, char diag, int n, const T *a, T *x, int incx), HIPSHIFT_BLAS_SHAPE, n, a, x, incx)

// Symmetric and Hermitian matrices differ in the type F of some factors.
#define HIPSHIFT_BLAS_MIRRORED_MATRICES(product, rank_k, rank_2k, T, F) \
  HIPSHIFT_BLAS_ROUTINE(product, (char side, char uplo, int m, int n, T alpha, const T *a, int lda, const T *b, int ldb, T beta, T *c, int ldc), \
                   HIPSHIFT_BLAS_SIDE, HIPSHIFT_BLAS_UPLO, m, n, &alpha, a, lda, b, ldb, &beta, c, ldc) \
  HIPSHIFT_BLAS_ROUTINE(rank_k, (char uplo, char op, int n, int k, F alpha, const T *a, int lda, F beta, T *c, int ldc), \
                   HIPSHIFT_BLAS_UPLO, HIPSHIFT_BLAS_OP(op), n, k, &alpha, a, lda, &beta, c, ldc) \
  HIPSHIFT_BLAS_ROUTINE(rank_2k, (char uplo, char op, int n, int k, T alpha, const T *a, int lda, const T *b, int ldb, F beta, T *c, int ldc), \
                   HIPSHIFT_BLAS_UPLO, HIPSHIFT_BLAS_OP(op), n, k, &alpha, a, lda, b, ldb, &beta, c, ldc)

#define HIPSHIFT_BLAS_MIRRORED_VECTORS(full, banded, packed, T, F) \
  HIPSHIFT_BLAS_ROUTINE(full##mv, (char uplo, int n, T alpha, const T *a, int lda, const T *x, int incx, T beta, T *y, int incy), \
                   HIPSHIFT_BLAS_UPLO, n, &alpha, a, lda, x, incx, &beta, y, incy) \
  HIPSHIFT_BLAS_ROUTINE(banded##mv, (char uplo, int n, int k, T alpha, const T *a, int lda, const T *x, int incx, T beta, T *y, int incy), \
                   HIPSHIFT_BLAS_UPLO, n, k, &alpha, a, lda, x, incx, &beta, y, incy) \
  HIPSHIFT_BLAS_ROUTINE(packed##mv, (char uplo, int n, T alpha, const T *a, const T *x, int incx, T beta, T *y, int incy), \
                   HIPSHIFT_BLAS_UPLO, n, &alpha, a, x, incx, &beta, y, incy) \
  HIPSHIFT_BLAS_ROUTINE(full##r, (char uplo, int n, F alpha, const T *x, int incx, T *a, int lda), HIPSHIFT_BLAS_UPLO, n, &alpha, x, incx, a, lda) \
  HIPSHIFT_BLAS_ROUTINE(packed##r, (char uplo, int n, F alpha, const T *x, int incx, T *a), HIPSHIFT_BLAS_UPLO, n, &alpha, x, incx, a) \
  HIPSHIFT_BLAS_ROUTINE(full##r2, (char uplo, int n, T alpha, const T *x, int incx, const T *y, int incy, T *a, int lda), \
                   HIPSHIFT_BLAS_UPLO, n, &alpha, x, incx, y, incy, a, lda) \
  HIPSHIFT_BLAS_ROUTINE(packed##r2, (char uplo, int n, T alpha, const T *x, int incx, const T *y, int incy, T *a), \
                   HIPSHIFT_BLAS_UPLO, n, &alpha, x, incx, y, incy, a)

#define HIPSHIFT_BLAS_PRODUCTS(inner, outer, T) \
  HIPSHIFT_BLAS_FUNCTION(T, inner, (int n, const T *x, int incx, const T *y, int incy), n, x, incx, y, incy) \
  HIPSHIFT_BLAS_ROUTINE(outer, (int m, int n, T alpha, const T *x, int incx, const T *y, int incy, T *a, int lda), m, n, &alpha, x, incx, y, incy, a, lda)

#define HIPSHIFT_BLAS_FOR_REAL(P, T) \
  HIPSHIFT_BLAS_PRODUCTS(P##dot, P##ger, T) \
  HIPSHIFT_BLAS_MIRRORED_VECTORS(P##sy, P##sb, P##sp, T, T) \
  HIPSHIFT_BLAS_ROUTINE(P##rotg, (T *a, T *b, T *c, T *s), a, b, c, s) \
  HIPSHIFT_BLAS_ROUTINE(P##rotm, (int n, T *x, int incx, T *y, int incy, const T *h), n, x, incx, y, incy, h) \
  HIPSHIFT_BLAS_ROUTINE(P##rotmg, (T *d1, T *d2, T *x1, const T *y1, T *h), d1, d2, x1, y1, h)

#define HIPSHIFT_BLAS_FOR_COMPLEX(P, T, r, R) \
  HIPSHIFT_BLAS_PRODUCTS(P##dotu, P##geru, T) \
  HIPSHIFT_BLAS_PRODUCTS(P##dotc, P##gerc, T) \
  HIPSHIFT_BLAS_MIRRORED_VECTORS(P##he, P##hb, P##hp, T, R) \
  HIPSHIFT_BLAS_MIRRORED_MATRICES(P##hemm, P##herk, P##her2k, T, R) \
  HIPSHIFT_BLAS_ROUTINE(P##rotg, (T *a, T b, R *c, T *s), a, &b, c, s) \
  HIPSHIFT_BLAS_ROUTINE(P##r##rot, (int n, T *x, int incx, T *y, int incy, R c, R s), n, x, incx, y, incy, &c, &s) \
  HIPSHIFT_BLAS_ROUTINE(P##r##scal, (int n, R alpha, T *x, int incx), n, &alpha, x, incx)
// clang-format on

HIPSHIFT_BLAS_FOR_ALL(S, s, float, S, float)
HIPSHIFT_BLAS_FOR_ALL(D, d, double, D, double)
HIPSHIFT_BLAS_FOR_ALL(C, c, hipComplex, Sc, float)
HIPSHIFT_BLAS_FOR_ALL(Z, z, hipDoubleComplex, Dz, double)
HIPSHIFT_BLAS_FOR_REAL(S, float)
HIPSHIFT_BLAS_FOR_REAL(D, double)
HIPSHIFT_BLAS_FOR_COMPLEX(C, hipComplex, s, float)
HIPSHIFT_BLAS_FOR_COMPLEX(Z, hipDoubleComplex, d, double)

#if defined(__cplusplus)
}
#else
#include "blas_legacy_names.h"
#endif

#endif
#endif // HIPSHIFT_BLAS_LEGACY_H
