// RUN: check-rule %s %t
#include <cuda_fp16.h>

#ifdef __DRIVER_TYPES_H__
// CHECK: #ifdef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
constexpr bool HasTypes = true;
#endif

#if defined(__CUDA_RUNTIME_H__) && defined __CUDA_FP16_H__
// CHECK: #if defined(HIP_INCLUDE_HIP_HIP_RUNTIME_H) && defined HIP_INCLUDE_HIP_HIP_FP16_H
constexpr bool HasHalf = true;
#endif

#ifdef CUBLAS_API_H_
// CHECK: #ifdef HIPBLAS_H
#error "cuBLAS was not included"
#endif

// HIP has no cuDNN, so this is never compiled and needs no finding.
#ifdef CUDNN_H_
// CHECK: #ifdef CUDNN_H_
cudnnHandle_t handle;
#endif

// The project's own guard.
#ifndef __MATH_CONSTANTS_H__
// CHECK: #ifndef __MATH_CONSTANTS_H__
#define __MATH_CONSTANTS_H__
#endif

static_assert(HasTypes && HasHalf);
