// RUN: check-rule %s %t
#include <cuda_runtime.h>

using Fill = cudaMemsetParams;
struct Node { cudaKernelNodeParams params; };
struct Own { void *to; int count; };
__global__ void kernel() {}

void window(void *p, cudaLaunchAttribute &attribute) {
  cudaAccessPolicyWindow w = {p, 1024, 0.6f, cudaAccessPropertyPersisting, cudaAccessPropertyStreaming};
  // CHECK: w = {.base_ptr = p, .num_bytes = 1024, .hitRatio = 0.6f, .hitProp = hipAccessPropertyPersisting, .missProp = hipAccessPropertyStreaming};
  attribute.val.accessPolicyWindow = {p, 64,};
  // CHECK: accessPolicyWindow = {.base_ptr = p, .num_bytes = 64,};
  w = cudaAccessPolicyWindow{p, 8};
  // CHECK: w = hipAccessPolicyWindow{.base_ptr = p, .num_bytes = 8};
}

Fill fill(void *p, Node &node) {
  Fill two[2] = {{p, 1}, {p, 2}};
  // CHECK: two[2] = {{[{][{]}}.dst = p, .pitch = 1}, {.dst = p, .pitch = 2}};
  two[1] = {p, 3};
  // CHECK: two[1] = {.dst = p, .pitch = 3};
  node.params = {(void *)kernel, {2, 1, 1}, dim3(64)};
  // CHECK: node.params = {.func = (void *)kernel, .gridDim = {2, 1, 1}, .blockDim = dim3(64)};
  return {p, 0, 7, 4, 16, 1};
  // CHECK: return {.dst = p, .pitch = 0, .value = 7, .elementSize = 4, .width = 16, .height = 1};
}

#define FILL(...) Fill{__VA_ARGS__}
// DIAG: :[[@LINE-1]]:23: warning: HIP has this struct's fields in another order; assign them by name

void stays(Fill given, void *p) {
  Fill zero = {0}, none{}, copy{given}, named = {.dst = p}, both[] = {given, given};
  // CHECK: Fill zero = {0}, none{}, copy{given}, named = {.dst = p}, both[] = {given, given};
  Own own = {p, 2};
  // CHECK: Own own = {p, 2};
}
