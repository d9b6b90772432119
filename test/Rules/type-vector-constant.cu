// RUN: check-rule %s %t
#include <cuda_runtime.h>

constexpr int2 tile{16, 8};
constexpr float3 steps[] = {{1, 2, 3}};
constexpr dim3 block{16, 8};
template <int N> struct Row {};

// CHECK: static_assert(HIPSHIFT_COMPONENTS(tile).x == 16, "");
static_assert(tile.x == 16, "");
// CHECK: Row<HIPSHIFT_COMPONENTS(tile).x> row;
Row<tile.x> row;
// CHECK: float cells[HIPSHIFT_COMPONENTS(tile).y];
float cells[tile.y];
// CHECK: depth = HIPSHIFT_COMPONENTS(steps[0]).z + HIPSHIFT_COMPONENTS(*steps).y;
constexpr float depth = steps[0].z + steps->y;

// CHECK: constexpr int width(V v) { return HIPSHIFT_COMPONENTS(v).x; }
template <class V> constexpr int width(V v) { return v.x; }
static_assert(width(tile) == width(block), "");

// CHECK: static_assert(block.x == 16 && sizeof(tile.x) == 4, "");
// CHECK: int area() { return tile.x * tile.y; }
// CHECK: const int on_host = tile.x;
static_assert(block.x == 16 && sizeof(tile.x) == 4, "");
int area() { return tile.x * tile.y; }
const int on_host = tile.x;
