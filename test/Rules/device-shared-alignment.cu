// RUN: check-rule %s %t

__global__ void behind_a_static(float4 *out) {
  __shared__ int count;
  // CHECK: extern __shared__ __align__(16) char pool[];
  extern __shared__ char pool[];
  out[count] = reinterpret_cast<float4 *>(pool)[threadIdx.x];
}

__global__ void same_name(char *out) {
  // CHECK: extern __shared__ __align__(16) char pool[];
  extern __shared__ char pool[];
  *out = pool[0];
}

__global__ void alone(float4 *out) {
  // CHECK: extern __shared__ float cells[];
  extern __shared__ float cells[];
  *out = *(float4 *)cells;
}

__global__ void only_indexed(int *out) {
  __shared__ char index;
  // CHECK: extern __shared__ int words[];
  extern __shared__ int words[];
  *out = words[index];
}

template <class T> __device__ T *dynamic() {
  // CHECK: extern __shared__ __align__(16) int any[];
  extern __shared__ int any[];
  return (T *)any;
}

__device__ int &counter() {
  __shared__ int count;
  return count;
}

__global__ void through_a_call(float4 *out) {
  // CHECK: extern __shared__ __align__(16) float tile[];
  extern __shared__ float tile[];
  *out = (float4 &)tile[counter()];
}
