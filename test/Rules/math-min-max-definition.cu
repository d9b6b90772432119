// RUN: check-rule %s %t
#define BEGIN_DETAIL namespace detail
#define PURE inline

BEGIN_DETAIL {
template <typename T>
PURE constexpr const T& min(const T& a, const T& b) noexcept { return a < b ? a : b; }
// CHECK: const T& min(
template <typename T>
PURE constexpr const T& max(const T& a, const T& b) { return a < b ? b : a; }
// CHECK: const T& max(
}

long spread(long a, long b) { return detail::max(a, b) - detail::min(a, b); }
