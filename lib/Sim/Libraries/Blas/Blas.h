//===- Blas.h - The names of the functions of hipBLAS -----------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_LIBRARIES_BLAS_BLAS_H
#define HIPSHIFT_SIM_LIBRARIES_BLAS_BLAS_H

#include "Sim/Libraries/Common/OpenBlas.h"

namespace hipshift::sim::libraries::blas {

/// A hipblasStatus_t.
int statusOf(Outcome Result);

} // namespace hipshift::sim::libraries::blas

// ROCm 6's header adds _v2 to a name that has complex or named types, if the
// program asks for those of ROCm 7. They are passed in the same way.
#define BLAS_SPELLINGS(Head, Width, ...)                                       \
  ENTRY(hipblas##Head##Width, __VA_ARGS__)                                     \
  ALIAS(hipblas##Head##_v2##Width, hipblas##Head##Width)

#define BLAS_WIDTHS(Head, ...)                                                 \
  BLAS_SPELLINGS(Head, , __VA_ARGS__)                                          \
  BLAS_SPELLINGS(Head, _64, __VA_ARGS__, .IsWide = true)

#define BLAS_BATCHES(Stem, Tail, ...)                                          \
  BLAS_WIDTHS(Stem##Tail, __VA_ARGS__)                                         \
  BLAS_WIDTHS(Stem##Batched##Tail, __VA_ARGS__, .Batch = Batching::Pointers)   \
  BLAS_WIDTHS(Stem##StridedBatched##Tail, __VA_ARGS__,                         \
              .Batch = Batching::Strided)

/// Every form of one routine for one type, such as Sgemm.
#define BLAS(Name, Of, Body)                                                   \
  BLAS_BATCHES(Name, , Body, .Routine = #Name, .Element = Type::Of)

#define BLAS_REAL(Stem, Body)                                                  \
  BLAS(S##Stem, Float, Body) BLAS(D##Stem, Double, Body)
#define BLAS_COMPLEX(Stem, Body)                                               \
  BLAS(C##Stem, ComplexFloat, Body) BLAS(Z##Stem, ComplexDouble, Body)
#define BLAS_ALL(Stem, Body) BLAS_REAL(Stem, Body) BLAS_COMPLEX(Stem, Body)

/// Every form of a function whose arguments name their types, such as GemmEx.
#define BLAS_EX(Stem, Tail, Body)                                              \
  BLAS_BATCHES(Stem, Tail, Body, .Types = Typing::AfterPointer)

#endif // HIPSHIFT_SIM_LIBRARIES_BLAS_BLAS_H
