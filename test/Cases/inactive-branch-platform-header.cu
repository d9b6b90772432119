// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// Includes a header for another operating system, and an error directive, in branches that are not taken.
#ifdef _WIN32
#include <windows.h>
#define NAP() Sleep(1)
#elif defined(__unix__)
#include <unistd.h>
#define NAP() usleep(1000)
#else
#error "no way to sleep on this system"
#endif
#include <cuda_runtime.h>

void wait_politely(cudaEvent_t done) {
  while (cudaEventQuery(done) == cudaErrorNotReady) NAP();
}

// CHECK: #include <windows.h>
// CHECK: #error "no way
// CHECK: hipEventQuery(done) == hipErrorNotReady
