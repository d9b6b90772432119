// RUN: check-rule %s %t

// CHECK: return false /* HIP has no cudaErrorTimeout */ || status == hipErrorNotReady;
bool is_late(cudaError_t status) { return status == cudaErrorTimeout || status == cudaErrorNotReady; }

// CHECK: return (true /* HIP has no CUDA_ERROR_NOT_PERMITTED */);
bool is_allowed(CUresult status) { return (CUDA_ERROR_NOT_PERMITTED != status); }

#ifdef WITH_CALLS
// DIAG: :[[@LINE+2]]:{{.*}} warning: 'cudaErrorTimeout' has no counterpart
// CHECK: return hipDeviceSynchronize() == cudaErrorTimeout;
bool wait() { return cudaDeviceSynchronize() == cudaErrorTimeout; }
// DIAG: :[[@LINE+1]]:{{.*}} warning: 'cudaErrorTimeout' has no counterpart
#define IS_LATE(call) (call == cudaErrorTimeout)
#endif
