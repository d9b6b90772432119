// hipshift: off
// T{braced<T>(values...)} means what T{values...} does in CUDA, whatever T is.
// A vector's missing components are zero there, where HIP copies a lone value
// to all of them and rejects other short lists.

#ifndef HIPSHIFT_BRACED_H
#define HIPSHIFT_BRACED_H

#if defined(__cplusplus)

#include "host_device.h"
#include <type_traits>

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)
#include <hip/hip_vector_types.h>
#endif

namespace hipshift {
namespace detail {

template <class T> using plain = typename std::decay<T>::type;

// Whether the braces fill one of HIP's vectors, component by component.
template <class T, class... Values> struct fills_vector : std::false_type {};

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)
template <class Element, unsigned Rank, class First, class... Rest>
struct fills_vector<HIP_vector_type<Element, Rank>, First, Rest...>
    : std::is_convertible<First, Element> {
  using Vector = HIP_vector_type<Element, Rank>;

  template <class... Given, std::enable_if_t<sizeof...(Given) == Rank, int> = 0>
  HIPSHIFT_HOST_DEVICE static constexpr Vector pad(Given... given) {
    return Vector(static_cast<Element>(given)...);
  }
  template <class... Given,
            std::enable_if_t<(sizeof...(Given) < Rank), int> = 0>
  HIPSHIFT_HOST_DEVICE static constexpr Vector pad(Given... given) {
    return pad(given..., Element());
  }
};
#endif

template <bool Fills, class T, class... Values>
using if_fills =
    std::enable_if_t<fills_vector<plain<T>, Values...>::value == Fills, int>;

// A number is passed by value, so that it may be a bit-field or a constant.
template <class T, class Value, bool Wanted>
using if_number = std::enable_if_t<(std::is_arithmetic<plain<Value>>::value &&
                                    !std::is_reference<T>::value) == Wanted,
                                   int>;

template <class T, class Number>
using passed =
    std::conditional_t<std::is_arithmetic<plain<T>>::value, plain<T>, Number>;

} // namespace detail

template <class T, class... Values, detail::if_fills<true, T, Values...> = 0>
HIPSHIFT_HOST_DEVICE constexpr detail::plain<T>
braced(const Values &...values) {
  return detail::fills_vector<detail::plain<T>, Values...>::pad(values...);
}

template <class T, class Value, detail::if_fills<false, T, Value> = 0,
          detail::if_number<T, Value, true> = 0>
HIPSHIFT_HOST_DEVICE constexpr detail::passed<T, Value> braced(Value value) {
  return static_cast<detail::passed<T, Value>>(value);
}

template <class T, class Value, detail::if_fills<false, T, Value> = 0,
          detail::if_number<T, Value, false> = 0>
HIPSHIFT_HOST_DEVICE constexpr Value &&braced(Value &&value) {
  return static_cast<Value &&>(value);
}

#if defined(__CUDACC__) && !defined(__HIP__)
#pragma nv_exec_check_disable
#elif defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing" // As nvcc allows it.
#endif
template <class T, class... Values, detail::if_fills<false, T, Values...> = 0,
          std::enable_if_t<sizeof...(Values) != 1, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr detail::plain<T> braced(Values &&...values) {
  return detail::plain<T>{static_cast<Values &&>(values)...};
}
#if defined(__clang__) && (!defined(__CUDACC__) || defined(__HIP__))
#pragma clang diagnostic pop
#endif

} // namespace hipshift

#endif

#endif // HIPSHIFT_BRACED_H
