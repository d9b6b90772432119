// RUN: check-rule %s %t
namespace app {
#ifdef NO_STREAMS
typedef void *cudaStream_t;
inline int cudaStreamCreate(cudaStream_t *stream) { return 0; }
// CHECK: inline int cudaStreamCreate(cudaStream_t *stream)
#endif
#ifdef POOLED
inline void cudaFree(void *) {}
#else
inline void cudaFree(void *p) { free(p); }
#endif

void run(void *p) {
  cudaStream_t stream;
  // CHECK: hipStream_t stream;
  cudaStreamCreate(&stream);
  // CHECK: hipStreamCreate(&stream);
  cudaFree(p);
  // CHECK: cudaFree(p);
}
} // namespace app
