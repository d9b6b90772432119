// hipshift: off
// nvcc never runs the constructor or destructor of a __shared__ object. Clang
// rejects the object instead, so it goes into storage that has neither.

#ifndef HIPSHIFT_UNINITIALIZED_H
#define HIPSHIFT_UNINITIALIZED_H

#if defined(__HIP__) || defined(__CUDACC__)

namespace hipshift {

template <class T> struct uninitialized {
  alignas(T) unsigned char bytes[sizeof(T)];

  __device__ T &get() { return *reinterpret_cast<T *>(bytes); }
};

} // namespace hipshift

#endif

#endif // HIPSHIFT_UNINITIALIZED_H
