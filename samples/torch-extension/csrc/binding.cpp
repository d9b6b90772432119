#include <torch/extension.h>

at::Tensor row_argmax(const at::Tensor &matrix);

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) {
  module.def("row_argmax", &row_argmax, "The column of the largest element in each row");
}
