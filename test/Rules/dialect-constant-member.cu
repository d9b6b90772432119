// RUN: %nvcc -std=c++17 -w -ptx %s -o /dev/null
// RUN: check-rule %s %t
struct Tile {
  static constexpr int size = 4;
  static constexpr __device__ int rows() { return 2; }
  enum { columns = 2 };
  __device__ int sum() const { return 0; }
  int count;
};
template <int N> __device__ int repeat() { return N; }
template <int N> struct Row { int v[N]; };

template <class T> __device__ int generic(const T &tile, const T *other) {
  constexpr int half = tile.size / 2;
  // CHECK: half = std::decay<decltype(tile)>::type::size / 2;
  int values[tile.size] = {tile.count};
  // CHECK: int values[std::decay<decltype(tile)>::type::size] = {tile.count};
  static_assert(other->columns == 2, "");
  // CHECK: static_assert(std::decay<decltype(*other)>::type::columns == 2, "");
  Row<tile.size> row{tile.count};
  // CHECK: Row<std::decay<decltype(tile)>::type::size> row{tile.count};
  if constexpr (tile.size > 2)
    // CHECK: if constexpr (std::decay<decltype(tile)>::type::size > 2)
    values[1] = repeat<tile.rows()>();
  // CHECK: repeat<std::decay<decltype(tile)>::type::rows()>();

  decltype(tile.sum()) total = tile.size + sizeof(tile.count), first(tile.count);
  // CHECK: decltype(tile.sum()) total = tile.size + sizeof(tile.count), first(tile.count);
  Row<2> rows[2] = {{tile.count, 1}, {2, tile.count}};
  // CHECK: = {{[{][{]}}tile.count, 1}, {2, tile.count}};
  return half + values[0] + total + row.v[0] + first + rows[0].v[0];
}

struct Holder {
  Tile tile;
  __device__ int concrete(const Tile &other, Tile copy) {
    constexpr int own = tile.size, byValue = copy.size;
    // CHECK: own = std::decay<decltype(tile)>::type::size, byValue = copy.size;
    int values[other.size] = {1};
    // CHECK: values[std::decay<decltype(other)>::type::size] = {1};
    Row<other.size> row{};
    // CHECK: Row<std::decay<decltype(other)>::type::size> row{};
    return own + byValue + repeat<other.size>() + row.v[0];
    // CHECK: repeat<std::decay<decltype(other)>::type::size>()
  }
};

__global__ void k(int *out, Holder h) { *out = generic(h.tile, &h.tile) + h.concrete(h.tile, h.tile); }
