// RUN: check-rule %s %t
#include <thrust/device_vector.h>

namespace grid_tools {
namespace detail {
constexpr int width = 4;
}
int inside() { return detail::width; }
// CHECK: int inside() { return detail::width; }
} // namespace grid_tools

using namespace grid_tools;
int outside() { return detail::width; }
// CHECK: int outside() { return grid_tools::detail::width; }
