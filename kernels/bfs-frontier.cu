// Breadth-first search. A whole warp expands each heavy vertex, and pushes to the queue are aggregated.
#include <cooperative_groups.h>
#include <cuda_runtime.h>

#include <cstdio>
#include <vector>

using namespace cooperative_groups;

struct graph_t {
  int const* offsets;
  int const* targets;
};

class frontier_t {
 public:
  explicit frontier_t(int capacity) {
    cudaMalloc(&items_, sizeof(int) * (capacity + 1));
    clear();
  }
  void clear() { cudaMemset(items_, 0, sizeof(int)); }
  int host_size() const {
    int size = 0;
    cudaMemcpy(&size, items_, sizeof(int), cudaMemcpyDeviceToHost);
    return size;
  }
  __device__ int size() const { return items_[0]; }
  __device__ int operator[](int i) const { return items_[i + 1]; }
  __device__ void push(int vertex) const {
    auto active = coalesced_threads();
    int first;
    if (active.thread_rank() == 0) first = atomicAdd(items_, active.size());
    items_[1 + active.shfl(first, 0) + active.thread_rank()] = vertex;
  }

 private:
  int* items_;
};

struct visit_t {
  int* depths;
  int depth;
  frontier_t next;
  __device__ void operator()(int vertex) const {
    if (atomicCAS(depths + vertex, -1, depth) == -1) next.push(vertex);
  }
};

template <typename operator_t>
__global__ void apply(int argument, operator_t op) {
  op(argument);
}

template <typename operator_t>
__global__ void advance(graph_t graph, frontier_t frontier, operator_t op) {
  auto const warp = tiled_partition<32>(this_thread_block());
  int const i = this_grid().thread_rank();
  int begin = 0, end = 0;
  if (i < frontier.size()) {
    begin = graph.offsets[frontier[i]];
    end = graph.offsets[frontier[i] + 1];
  }

  while (unsigned heavy = warp.ballot(end - begin >= 16)) {
    int const owner = __ffs(heavy) - 1;
    int const first = warp.shfl(begin, owner), last = warp.shfl(end, owner);
    if (warp.thread_rank() == owner) begin = end;
    for (int edge = first + warp.thread_rank(); edge < last; edge += warp.num_threads()) op(graph.targets[edge]);
    warp.sync();
  }
  for (int edge = begin; edge < end; ++edge) op(graph.targets[edge]);
}

static int* copy_to_device(std::vector<int> const& values) {
  int* pointer = nullptr;
  cudaMalloc(&pointer, sizeof(int) * values.size());
  cudaMemcpy(pointer, values.data(), sizeof(int) * values.size(), cudaMemcpyHostToDevice);
  return pointer;
}

int main() {
  int const vertices = 2500;
  std::vector<int> offsets{0}, targets, depths(vertices, -1);
  for (unsigned v = 0; v < vertices; ++v) {
    for (unsigned e = 0; e < (v % 29 == 0 ? 45 : v % 3); ++e)
      targets.push_back(((v * 64 + e + 1) * 2654435761u >> 9) % vertices);
    offsets.push_back(targets.size());
  }
  graph_t const graph{copy_to_device(offsets), copy_to_device(targets)};
  int* const device_depths = copy_to_device(depths);

  frontier_t current(vertices), next(vertices);
  apply<<<1, 1>>>(0, visit_t{device_depths, 0, current});
  for (int depth = 1; int const size = current.host_size(); ++depth) {
    std::printf("%d ", size);
    advance<<<(size + 127) / 128, 128>>>(graph, current, visit_t{device_depths, depth, next});
    std::swap(current, next);
    next.clear();
  }

  if (cudaMemcpy(depths.data(), device_depths, sizeof(int) * vertices, cudaMemcpyDeviceToHost)) return 1;
  long weighted = 0;
  for (int v = 0; v < vertices; ++v) weighted += long{depths[v]} * v;
  std::printf("vertices by depth; weighted sum %ld\n", weighted);
}
