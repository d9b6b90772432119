// RUN: check-rule %s %t

#include <cuda.h>

struct Holder {
  CUmemAllocationProp prop;
  int flags, hUploadStream;
};

void f(Holder *mine, CUDA_GRAPH_INSTANTIATE_PARAMS &params) {
  // CHECK: mine->prop.requestedHandleType = hipMemHandleTypeNone;
  // CHECK-NEXT: params.uploadStream = nullptr;
  // CHECK-NEXT: mine->hUploadStream = mine->flags;
  mine->prop.requestedHandleTypes = CU_MEM_HANDLE_TYPE_NONE;
  params.hUploadStream = nullptr;
  mine->hUploadStream = mine->flags;
}

#ifdef WITH_FLAGS
void g(cudaResourceDesc *resource, Holder mine) {
  // DIAG: :[[@LINE+1]]:13: warning: the field 'flags' of 'cudaResourceDesc' has no counterpart
  resource->flags = mine.flags;
}
#endif
