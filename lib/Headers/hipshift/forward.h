// hipshift: off
// On NVIDIA a helper is the intrinsic that it stands for. These macros say so.

#ifndef HIPSHIFT_FORWARD_H
#define HIPSHIFT_FORWARD_H

// Defines `name` as `callee`. A template is checked only where it is called, so
// a helper exists for the same architectures and toolkits as its intrinsic.
#define HIPSHIFT_FORWARD_TO(name, callee)                                      \
  _Pragma("nv_exec_check_disable") template <class... Args>                    \
  __host__ __device__ __forceinline__ auto name(Args... args)                  \
      -> decltype(callee(args...)) {                                           \
    return callee(args...);                                                    \
  }

#define HIPSHIFT_FORWARD(name) HIPSHIFT_FORWARD_TO(name, __##name)

#define HIPSHIFT_FORWARD_ROUNDINGS(name)                                       \
  HIPSHIFT_FORWARD(name##_rn)                                                  \
  HIPSHIFT_FORWARD(name##_rz)                                                  \
  HIPSHIFT_FORWARD(name##_rd)                                                  \
  HIPSHIFT_FORWARD(name##_ru)

// Defines `name` as the global function of that name. The program's overloads
// for its own types are still found, through their arguments.
#define HIPSHIFT_FORWARD_GLOBAL(name)                                          \
  _Pragma("nv_exec_check_disable") template <class... Args>                    \
  __host__ __device__ __forceinline__ auto name(Args... args) {                \
    using ::name;                                                              \
    return name(args...);                                                      \
  }

#endif // HIPSHIFT_FORWARD_H
