#include "kernel.cuh"

#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>

at::Tensor row_argmax(const at::Tensor &matrix) {
  TORCH_CHECK(matrix.is_cuda() && matrix.dim() == 2, "expected a matrix on the GPU");
  const c10::cuda::CUDAGuard guard(matrix.device());
  at::Tensor input = matrix.contiguous();
  at::Tensor result = at::empty({input.size(0)}, input.options().dtype(at::kLong));
  if (input.size(0) == 0)
    return result;

  cudaStream_t stream = at::cuda::getCurrentCUDAStream();
  AT_DISPATCH_FLOATING_TYPES(input.scalar_type(), "row_argmax", [&] {
    launchRowArgmax(input.data_ptr<scalar_t>(), input.size(0), input.size(1),
                    result.data_ptr<int64_t>(), stream);
  });
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return result;
}
