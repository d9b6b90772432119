#pragma once

namespace masks {
constexpr unsigned lower = 0xffff;
constexpr unsigned everyone = lower | lower << 16;
} // namespace masks
