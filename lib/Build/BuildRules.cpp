//===- BuildRules.cpp - What users read about the build rules -------------===//

#include "Build/Translators.h"

namespace hipshift {

const Rule BuildCMake{
    .Id = "build-cmake",
    .Summary = "Makes a CMake project build with CMake's HIP language",
    .Documentation = R"(
Covers languages, standards, `CUDA::` targets, `find_package(CUDAToolkit)`, the
old FindCUDA, generator expressions and nvcc's flags.

```cmake
project(Demo LANGUAGES CXX CUDA)                  # before
target_link_libraries(demo PRIVATE CUDA::cublas)

project(Demo LANGUAGES CXX HIP)                   # after
find_package(hipblas REQUIRED)
target_link_libraries(demo PRIVATE roc::hipblas)
```

The project also gets `hipshift/hip.cmake`. That finds ROCm, compiles `.cu`
files as HIP, gives host sources HIP's headers, and does separable compilation.
It needs CMake 3.21. `CMAKE_HIP_ARCHITECTURES`, `GPU_TARGETS` and
`PYTORCH_ROCM_ARCH` are never overwritten; `--arch` applies when none is set.

In portable style the default build is unchanged, and `-DUSE_HIP=ON` selects
AMD. Custom commands that run nvcc, PTX targets and libraries that ROCm lacks
are reported.
)",
};

const Rule BuildMakefile{
    .Id = "build-makefile",
    .Summary = "Replaces nvcc, its flags and its libraries in a Makefile",
    .Documentation = R"(
```make
NVCC   := $(CUDA_PATH)/bin/nvcc       # before
FLAGS  := -O2 -arch=sm_80 -Xcompiler -Wall
LDLIBS := -L$(CUDA_PATH)/lib64 -lcublas

NVCC   := $(HIPSHIFT_CC)              # after
FLAGS  := -O2 -Wall
LDLIBS := -L$(ROCM_PATH)/lib -lhipblas
```

`HIPSHIFT_CC` comes from `hipshift/hip.mk`, which needs GNU Make. It runs Clang,
and treats `.cu` files, host sources and objects as nvcc does.
`CMAKE_HIP_ARCHITECTURES`, `GPU_TARGETS` and `PYTORCH_ROCM_ARCH` choose the
GPUs; `--arch` applies when none is set.

In portable style the default build is unchanged, and `make USE_HIP=1` selects
AMD. NVIDIA's other tools, separate device links and libraries that ROCm lacks
are reported.
)",
};

const Rule BuildOtherSystem{
    .Id = "build-other-system",
    .Summary = "Reports a build system that is not translated",
    .Documentation = R"(
Meson, Bazel, SCons, Autotools and xmake files that mention CUDA are copied as
they are, with one warning each. Make them compile the GPU sources with
`clang++ -x hip --offload-arch=gfx942`, compile host sources with
`-D__HIP_PLATFORM_AMD__ -I/opt/rocm/include`, and link `-lamdhip64`.
)",
};

const Rule BuildSetupPy{
    .Id = "build-setup-py",
    .Summary = "Translates nvcc's flags in a PyTorch extension's setup.py",
    .Documentation = R"(
PyTorch for ROCm builds a `CUDAExtension` with the AMD compiler and maps its own
names, so those stay. It passes the `nvcc` flags on unchanged, and Clang rejects
many of them.

```python
{"nvcc": ["-O3", "-lineinfo", "-arch=sm_80"]}  # before
{"nvcc": ["-O3", "-gline-tables-only"]}        # after
```

Each extension also gets `NVCC_HABITS`, flags with which Clang tolerates what nvcc
does.

No architecture is written, so `PYTORCH_ROCM_ARCH` decides. In portable style
`torch.version.hip` chooses between the two lists. A file that already tests for
ROCm is left alone. Uses of `CUDA_HOME`, which is `None` on ROCm, and flags that
stand outside a list are reported.
)",
};

} // namespace hipshift
