// hipshift: off
// Lets a program's own operators on vector types win over those that HIP adds.
// CUDA's vector types have none, so on NVIDIA these macros are empty.

#ifndef HIPSHIFT_OPERATORS_H
#define HIPSHIFT_OPERATORS_H

#if defined(__cplusplus) && (defined(__HIP__) || defined(__HIP_PLATFORM_AMD__))

#include <hip/hip_runtime.h>

#include <type_traits>

#if defined(__clang__)
/// Goes before an operator, which then wins a tie in overload resolution.
#define HIPSHIFT_PREFER __attribute__((enable_if(true, "")))
#else
// Other compilers report each such use as ambiguous.
#define HIPSHIFT_PREFER
#endif

namespace hipshift {
namespace detail {

template <class T> using bare = typename std::decay<T>::type;

/// Whether an operand reaches a parameter only by a conversion.
template <class Operand, class Parameter>
constexpr bool converts =
    !std::is_same<bare<Operand>, bare<Parameter>>::value &&
    std::is_convertible<Operand, Parameter>::value;

template <class Operand>
auto promoted(int) -> decltype(+std::declval<Operand>());
template <class Operand> void promoted(...);

/// Whether that conversion is a promotion, which C++ ranks above the others.
template <class Operand, class Parameter>
constexpr bool promotes =
    std::is_same<decltype(promoted<Operand>(0)), bare<Parameter>>::value ||
    (std::is_same<bare<Operand>, float>::value &&
     std::is_same<bare<Parameter>, double>::value);

template <class Operand, class Parameter, bool Promotion>
using if_converts =
    std::enable_if_t<converts<Operand, Parameter> &&
                         promotes<Operand, Parameter> == Promotion,
                     bare<Parameter> *>;

} // namespace detail
} // namespace hipshift

// Of two functions that are both preferred, one with this too wins.
#define HIPSHIFT_PREFER_MORE HIPSHIFT_PREFER HIPSHIFT_PREFER

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define HIPSHIFT_CONVERT(rank, promotion, op, Parameter, left, right, result)  \
  template <class Operand,                                                     \
            ::hipshift::detail::if_converts<Operand, Parameter, promotion> =   \
                nullptr>                                                       \
  rank __host__ __device__ decltype(auto) operator op(left, right) {           \
    Parameter converted = static_cast<Operand &&>(operand);                    \
    return result;                                                             \
  }

/// HIP's operators take a scalar of any type, so they are a better match than
/// one that takes a float when the operand is an int. These follow such an
/// operator, and pass it the operands that need a conversion.
#define HIPSHIFT_CONVERT_RIGHT(op, Vector, Parameter)                          \
  HIPSHIFT_CONVERT(HIPSHIFT_PREFER_MORE, true, op, Parameter, Vector vector,   \
                   Operand &&operand, vector op converted)                     \
  HIPSHIFT_CONVERT(HIPSHIFT_PREFER, false, op, Parameter, Vector vector,       \
                   Operand &&operand, vector op converted)
#define HIPSHIFT_CONVERT_LEFT(op, Parameter, Vector)                           \
  HIPSHIFT_CONVERT(HIPSHIFT_PREFER_MORE, true, op, Parameter,                  \
                   Operand &&operand, Vector vector, converted op vector)      \
  HIPSHIFT_CONVERT(HIPSHIFT_PREFER, false, op, Parameter, Operand &&operand,   \
                   Vector vector, converted op vector)
// NOLINTEND(bugprone-macro-parentheses)

#else

#define HIPSHIFT_PREFER
#define HIPSHIFT_CONVERT_RIGHT(op, Vector, Parameter)
#define HIPSHIFT_CONVERT_LEFT(op, Parameter, Vector)

#endif

#endif // HIPSHIFT_OPERATORS_H
