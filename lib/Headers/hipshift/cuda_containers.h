// hipshift: off
// The pair, tuple, array and span of hipshift::cuda::std. The first three are
// the standard ones, with the members that device code cannot call in C++17
// written again as constexpr. Part of cuda_std.h.
#ifndef HIPSHIFT_CUDA_CONTAINERS_H
#define HIPSHIFT_CUDA_CONTAINERS_H

#if defined(__cplusplus) &&                                                    \
    (defined(__HIP__) ||                                                       \
     !(defined(__CUDACC__) || defined(__HIP_PLATFORM_NVIDIA__)))
#include <array>
#include <cstddef>
#include <iterator>
#include <tuple>
#include <type_traits>
#include <utility>

namespace hipshift::cuda::std {

using namespace ::std;

/// An object, not a function, so that an unqualified swap cannot find it beside
/// ::std::swap.
struct swap_function {
  template <class T> constexpr void operator()(T &a, T &b) const {
    T held = ::std::move(a);
    a = ::std::move(b);
    b = ::std::move(held);
  }
};
inline constexpr swap_function swap;

// Clang takes inherited constructors for host functions, so these forward
// instead.
template <class A, class B> struct pair : ::std::pair<A, B> {
  pair() = default;
  pair(const pair &) = default;
  constexpr pair(const A &first, const B &second)
      : ::std::pair<A, B>(first, second) {}
  template <class... Args,
            class = enable_if_t<is_constructible_v<::std::pair<A, B>, Args...>>>
  constexpr pair(Args &&...args)
      : ::std::pair<A, B>(::std::forward<Args>(args)...) {}

  constexpr pair &operator=(const pair &other) {
    this->first = other.first;
    this->second = other.second;
    return *this;
  }
};
template <class A, class B> pair(A, B) -> pair<A, B>;
template <class A, class B> constexpr pair<A, B> make_pair(A first, B second) {
  return {::std::move(first), ::std::move(second)};
}

template <class... Ts> struct tuple : ::std::tuple<Ts...> {
  tuple() = default;
  tuple(const tuple &) = default;
  template <
      class... Args,
      class = enable_if_t<is_constructible_v<::std::tuple<Ts...>, Args...>>>
  constexpr tuple(Args &&...args)
      : ::std::tuple<Ts...>(::std::forward<Args>(args)...) {}

  constexpr tuple &operator=(const tuple &other) {
    return assign(other, index_sequence_for<Ts...>());
  }
  template <class Other> constexpr tuple &operator=(const Other &other) {
    return assign(other, index_sequence_for<Ts...>());
  }

private:
  template <class Other, size_t... I>
  constexpr tuple &assign(const Other &other,
                          index_sequence<I...> /*indices*/) {
    (assign_one(::std::get<I>(*this), ::std::get<I>(other)), ...);
    return *this;
  }
  template <class To, class From>
  static constexpr void assign_one(To &to, const From &from) {
    to = from;
  }
};
template <class... Ts> tuple(Ts...) -> tuple<Ts...>;
template <class... Ts> constexpr tuple<Ts...> make_tuple(Ts... values) {
  return tuple<Ts...>(::std::move(values)...);
}
template <class... Ts> constexpr tuple<Ts &...> tie(Ts &...places) {
  return tuple<Ts &...>(places...);
}

template <class T, size_t N> struct array : ::std::array<T, N> {
  constexpr void fill(const T &value) {
    for (T &element : *this)
      element = value;
  }
  constexpr void swap(array &other) { std::swap(*this, other); }
  friend constexpr bool operator==(const array &a, const array &b) {
    for (size_t i = 0; i != N; ++i)
      if (!(a[i] == b[i]))
        return false;
    return true;
  }
  friend constexpr bool operator!=(const array &a, const array &b) {
    return !(a == b);
  }
};
template <class T, class... Rest>
array(T, Rest...) -> array<T, 1 + sizeof...(Rest)>;

inline constexpr size_t dynamic_extent = static_cast<size_t>(-1);

template <class T, size_t Extent = dynamic_extent> class span {
public:
  using element_type = T;
  using value_type = remove_cv_t<T>;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using pointer = T *;
  using reference = T &;
  using iterator = T *;
  static constexpr size_t extent = Extent;

  constexpr span() = default;
  constexpr span(T *first, size_t count) : data_(first), size_(count) {}
  template <class End>
  constexpr span(T *first, End *last) : span(first, last - first) {}
  template <class Range, class = enable_if_t<is_convertible_v<
                             decltype(::std::data(declval<Range &>())), T *>>>
  constexpr span(Range &&range)
      : span(::std::data(range), ::std::size(range)) {}

  constexpr T *data() const { return data_; }
  constexpr size_t size() const { return size_; }
  constexpr size_t size_bytes() const { return size_ * sizeof(T); }
  constexpr bool empty() const { return size_ == 0; }
  constexpr T *begin() const { return data_; }
  constexpr T *end() const { return data_ + size_; }
  constexpr T &front() const { return data_[0]; }
  constexpr T &back() const { return data_[size_ - 1]; }
  constexpr T &operator[](size_t index) const { return data_[index]; }

  constexpr span<T> first(size_t count) const { return {data_, count}; }
  constexpr span<T> last(size_t count) const { return {end() - count, count}; }
  constexpr span<T> subspan(size_t offset,
                            size_t count = dynamic_extent) const {
    return {data_ + offset, count == dynamic_extent ? size_ - offset : count};
  }
  template <size_t Count> constexpr span<T, Count> first() const {
    return first(Count);
  }
  template <size_t Count> constexpr span<T, Count> last() const {
    return last(Count);
  }
  template <size_t Offset, size_t Count = dynamic_extent>
  constexpr span<T, Count> subspan() const {
    return subspan(Offset, Count);
  }

private:
  T *data_ = nullptr;
  size_t size_ = 0;
};
template <class T, class End> span(T *, End) -> span<T>;
template <class T, size_t N> span(T (&)[N]) -> span<T, N>;
template <class Range>
span(Range &) -> span<remove_pointer_t<decltype(declval<Range &>().data())>>;

} // namespace hipshift::cuda::std

// Structured bindings and std::apply see them as their bases.
template <class A, class B>
struct std::tuple_size<hipshift::cuda::std::pair<A, B>>
    : tuple_size<pair<A, B>> {};
template <class... Ts>
struct std::tuple_size<hipshift::cuda::std::tuple<Ts...>>
    : tuple_size<tuple<Ts...>> {};
template <class T, std::size_t N>
struct std::tuple_size<hipshift::cuda::std::array<T, N>>
    : tuple_size<array<T, N>> {};
template <std::size_t I, class A, class B>
struct std::tuple_element<I, hipshift::cuda::std::pair<A, B>>
    : tuple_element<I, pair<A, B>> {};
template <std::size_t I, class... Ts>
struct std::tuple_element<I, hipshift::cuda::std::tuple<Ts...>>
    : tuple_element<I, tuple<Ts...>> {};
template <std::size_t I, class T, std::size_t N>
struct std::tuple_element<I, hipshift::cuda::std::array<T, N>>
    : tuple_element<I, array<T, N>> {};
#endif

#endif // HIPSHIFT_CUDA_CONTAINERS_H
