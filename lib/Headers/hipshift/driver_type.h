// hipshift: off
// HIP has one type where CUDA's driver and runtime have one each.
#ifndef HIPSHIFT_DRIVER_TYPE_H
#define HIPSHIFT_DRIVER_TYPE_H

namespace hipshift {

/// As a template argument, stands for the driver's twin of `T`.
template <class T> struct driver_type {
  T value;
};

} // namespace hipshift

#endif // HIPSHIFT_DRIVER_TYPE_H
