// cuRAND's device API on XORWOW and Philox. Integers and uniform values are hashed bit for bit.
#define QUALIFIERS static inline __host__ __device__
#include <curand_kernel.h>

#include <cstddef>
#include <cstdio>
#include <cstring>

using Philox = curandStatePhilox4_32_10_t;
constexpr int kThreads = 48, kMaxRows = 32;

struct Results {
  unsigned hashes[kMaxRows];
  double reals[kMaxRows];
  int num_hashes, num_reals;

  template <class T> __host__ __device__ void exact(T value) {
    unsigned words[sizeof value / 4], hash = 0;
    memcpy(words, &value, sizeof value);
    for (unsigned word : words) hash = (hash ^ word ^ hash >> 15) * 16777619u;
    hashes[num_hashes++] = hash;
  }
  // Doubles are scaled so that one tolerance suits both types.
  __host__ __device__ void near(float value) { reals[num_reals++] = value; }
  __host__ __device__ void near(double value) { reals[num_reals++] = value * 1e7; }
  __host__ __device__ void near(float2 v) { near(v.x - v.y / 2); }
  __host__ __device__ void near(double2 v) { near(v.x - v.y / 2); }
  __host__ __device__ void near(float4 v) { near(v.x - v.y / 2 + v.z / 3 - v.w / 4); }
  __host__ __device__ void near(double4 v) { near(v.x - v.y / 2 + v.z / 3 - v.w / 4); }
};

__host__ __device__ void only_its_own(curandStateXORWOW* s, Results& r) {
  r.exact(s->d + s->v[0] + s->v[4]);
}

__host__ __device__ void only_its_own(Philox* s, Results& r) {
  r.exact(curand4(s));
  r.exact(curand_uniform4(s));
  r.exact(curand_uniform2_double(s));
  r.exact(curand_uniform4_double(s));
  r.near(curand_normal4(s));
  r.near(curand_normal4_double(s));
  r.near(curand_log_normal4(s, -0.5f, 0.25f));
  r.near(curand_log_normal4_double(s, -0.5, 0.25));
  for (double mean : {3.5, 90.0, 20000.0}) r.exact(curand_poisson4(s, mean));
  r.exact(curand_Philox4x32_10(s->output, s->key));
  s->ctr.x = s->ctr.y = s->ctr.z = ~0u;
  r.exact(curand4(s));
  r.exact(s->ctr);
  r.exact(s->STATE);
}

template <class State> struct Walker {
  char tag;
  State state;
};

struct Derived : curandState {};

template <class State> __host__ __device__ void draw(unsigned id, Results& r) {
  const unsigned long long wide = (id + 1) * 0x9e3779b97f4a7c15ull;
  Walker<State> walker;
  State* s = &walker.state;
  curand_init(id % 2 ? wide : id, id < 40 ? id : wide, id % 5 ? id * 7 : wide >> id, s);
  r.exact(curand(s));
  skipahead(id == 1 ? ~0ull : id * id, s);
  r.exact(curand_uniform(s));
  skipahead_sequence(id == 2 ? ~0ull : id % 3, s);
  r.exact(curand_uniform_double(s));

  // A spare value outlives other calls, but not one of the other kind.
  r.near(curand_normal(s));
  r.near(curand_normal_double(s));
  r.near(curand_normal2(s));
  r.near(curand_normal2_double(s));
  r.near(s->boxmuller_extra);
  r.near(curand_normal(s));
  r.near(curand_normal_double(s));
  r.near(curand_normal(s));
  r.near(curand_log_normal(s, 0.25f, 0.5f));
  r.near(curand_log_normal_double(s, 0.25, 0.5));
  r.exact(s->boxmuller_flag * 10 + s->boxmuller_flag_double);
  r.near(curand_log_normal(s, 9, 9));
  r.near(curand_log_normal_double(s, 9, 9));
  r.near(curand_log_normal2(s, -1, 0.5f));
  r.near(curand_log_normal2_double(s, -1, 0.5));

  for (double mean : {0.1, 12.0, 63.9, 64.0, 500.5, 4000.0, 4000.5, 1e6}) r.exact(curand_poisson(s, mean));
  only_its_own(s, r);
  r.exact(curand(s));
}

template <class State> __global__ void draw_all(Results* results) { draw<State>(threadIdx.x, results[threadIdx.x]); }

void print(const char* name, const char* side, const Results* results) {
  printf("%s on the %s\n", name, side);
  for (int row = 0; row < results->num_hashes; ++row) {
    unsigned hash = 0;
    for (int id = 0; id < kThreads; ++id) hash = hash * 31 + results[id].hashes[row];
    printf("%u%c", hash, row % 8 == 7 || row + 1 == results->num_hashes ? '\n' : ' ');
  }
  for (int row = 0; row < results->num_reals; ++row) {
    for (int id : {0, 1, 2, 3, 47}) printf(" %.6f", results[id].reals[row]);
    printf("\n");
  }
}

template <class State> void sweep(const char* name) {
  printf("%s: size %zu, alignment %zu, spare at %zu\n", name, sizeof(State), offsetof(Walker<State>, state),
         offsetof(State, boxmuller_extra));
  Results on_host[kThreads] = {}, *on_device;
  cudaMallocManaged(&on_device, sizeof on_host);
  memcpy(on_device, on_host, sizeof on_host);
  draw_all<State><<<1, kThreads>>>(on_device);
  cudaDeviceSynchronize();
  print(name, "device", on_device);
  for (int id = 0; id < kThreads; ++id) draw<State>(id, on_host[id]);
  print(name, "host", on_host);
  cudaFree(on_device);
}

int main() {
  sweep<curandState_t>("XORWOW");
  sweep<Philox>("Philox");

  Derived derived;
  curand_init(1, 2, 3, &derived);
  printf("%.6f\n", curand_uniform(&derived));
}
