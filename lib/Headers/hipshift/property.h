// hipshift: off
// A device's properties, as a macro reads them, with a warp of 32 lanes.
#ifndef HIPSHIFT_PROPERTY_H
#define HIPSHIFT_PROPERTY_H

namespace hipshift {
namespace detail {

constexpr bool ends_in(const char *end, const char *word_end, unsigned length) {
  return length == 0 || (end[-1] == word_end[-1] &&
                         ends_in(end - 1, word_end - 1, length - 1));
}

template <unsigned Size>
constexpr bool reads_warp_size(const char (&text)[Size]) {
  return Size > 8 && ends_in(text + Size - 1, &"warpSize"[8], 8);
}

template <bool IsWarpSize> struct property {
  template <class T> static constexpr T &&of(T &&value) {
    return static_cast<T &&>(value);
  }
};
template <> struct property<true> {
  static constexpr int of(int /*value*/) { return 32; }
};

} // namespace detail
} // namespace hipshift

/// `properties.field`, in a macro that is given the field's name.
#define HIPSHIFT_PROPERTY(...) HIPSHIFT_EXPANDED_PROPERTY(__VA_ARGS__)
#define HIPSHIFT_EXPANDED_PROPERTY(...)                                        \
  (::hipshift::detail::property<::hipshift::detail::reads_warp_size(           \
       #__VA_ARGS__)>::of(__VA_ARGS__))

#endif // HIPSHIFT_PROPERTY_H
