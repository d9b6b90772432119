// hipshift: off
// CUDA's comparisons of the half types that earlier headers have brought in.
#ifdef HIP_INCLUDE_HIP_HIP_FP16_H
#include "half_compare.h"
#endif
#ifdef HIP_INCLUDE_HIP_HIP_BF16_H
#include "bfloat16_compare.h"
#endif
