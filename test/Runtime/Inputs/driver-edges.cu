// Calls of the driver API that ROCm answers differently.
#include <cstdio>
#include <cstring>
#include <cuda.h>

static void show_width(const char *what, CUpointer_attribute attribute,
                       CUdeviceptr pointer) {
  unsigned char bytes[8];
  std::memset(bytes, 0xee, sizeof bytes);
  const CUresult status = cuPointerGetAttribute(bytes, attribute, pointer);
  int width = sizeof bytes;
  while (width > 0 && bytes[width - 1] == 0xee)
    --width;
  std::printf("%s: status %d, %d bytes\n", what, int(status), width);
}

int main() {
  CUdevice device;
  CUcontext primary, context, popped;
  cuInit(0);
  cuDeviceGet(&device, 0);
  std::printf("set flags: %d\n", int(cuDevicePrimaryCtxSetFlags(
                                     device, CU_CTX_SCHED_BLOCKING_SYNC)));
  cuDevicePrimaryCtxRetain(&primary, device);
  cuCtxPushCurrent(primary);

  CUdeviceptr plain, managed;
  cuMemAlloc(&plain, 4096);
  cuMemAllocManaged(&managed, 4096, CU_MEM_ATTACH_GLOBAL);
  show_width("size", CU_POINTER_ATTRIBUTE_RANGE_SIZE, plain);
  show_width("id", CU_POINTER_ATTRIBUTE_BUFFER_ID, plain);
  show_width("managed", CU_POINTER_ATTRIBUTE_IS_MANAGED, plain);
  show_width("mapped", CU_POINTER_ATTRIBUTE_MAPPED, plain);
  show_width("synchronous", CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, plain);

  size_t size = ~size_t(0);
  unsigned type = 0;
  CUpointer_attribute wanted[] = {CU_POINTER_ATTRIBUTE_RANGE_SIZE,
                                  CU_POINTER_ATTRIBUTE_MEMORY_TYPE};
  void *results[] = {&size, &type};
  cuPointerGetAttributes(2, wanted, results, managed);
  std::printf("managed memory: %zu bytes, on the device %d\n", size,
              type == CU_MEMORYTYPE_DEVICE);

  // The driver's failures are not the runtime's last error.
  const bool is_known =
      cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                            (CUdeviceptr)&size) == CUDA_SUCCESS;
  std::printf("host memory is known %d, error left %d\n", is_known,
              cudaGetLastError() != cudaSuccess);
  cudaSetDevice(999);
  CUdeviceptr huge;
  if (cuMemAlloc(&huge, size_t(1) << 50) != CUDA_SUCCESS)
    std::printf("the runtime's error stays %d\n",
                cudaGetLastError() == cudaErrorInvalidDevice);

  cuCtxCreate(&context, nullptr, 0, device);
  cuCtxPopCurrent(&popped);
  std::printf("popped the new context %d\n", popped == context);
  cuCtxGetCurrent(&popped);
  std::printf("back in the primary context %d\n", popped == primary);
}
