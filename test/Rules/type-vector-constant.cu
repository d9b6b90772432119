// RUN: check-rule %s %t
#include <cuda_runtime.h>

constexpr int2 tile{16, 8};
constexpr dim3 block{16, 8};
template <int N> struct Row {};

// DIAG: :[[@LINE+1]]:{{.*}} error: a component of HIP's vector types is no constant expression
static_assert(tile.x == 16, "");
// DIAG: :[[@LINE+1]]:{{.*}} error: a component
constexpr int height = tile.y;
// DIAG: :[[@LINE+1]]:{{.*}} error: a component
Row<tile.x> row;
// DIAG: :[[@LINE+1]]:{{.*}} error: a component
float cells[tile.y];

static_assert(block.x == 16 && sizeof(tile.x) == 4, "");
int area() { return tile.x * tile.y; }
