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

A project that no edit follows, such as one that runs nvcc itself, keeps the CUDA
language and gets a stand-in for nvcc. So does every project in portable style,
where `-DUSE_HIP=ON` selects AMD. Libraries that ROCm lacks are reported.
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

Makefiles that no edit follows, such as one that looks for the toolkit, stay as
they are and get a stand-in for it. So do all in portable style, where
`make USE_HIP=1` selects AMD. NVIDIA's other tools and libraries that ROCm lacks
are reported.
)",
};

const Rule BuildOtherSystem{
    .Id = "build-other-system",
    .Summary = "Reports a build system that is not translated",
    .Documentation = R"(
Autotools, Meson, SCons, Waf and xmake builds, and shell scripts that run nvcc,
are copied as they are. The finding gives the command that runs them with a
stand-in for nvcc:

```sh
sh hipshift/with-nvcc.sh sh -c './configure && make'
```

It is an error if the tree has no other build that works. Bazel needs rules of
its own for HIP.
)",
};

const Rule BuildSetupPy{
    .Id = "build-setup-py",
    .Summary = "Translates the scripts that build a PyTorch extension",
    .Documentation = R"(
PyTorch for ROCm builds a `CUDAExtension`, or a call of `load` in any module, with
the AMD compiler and maps its own names, so those stay. It passes the `nvcc` flags
on, and Clang rejects many of them.

```python
{"nvcc": ["-O3", "-lineinfo", "-arch=sm_80"]}  # before
{"nvcc": ["-O3", "-gline-tables-only"]}        # after
```

Each extension also gets `NVCC_HABITS`, flags with which Clang tolerates what nvcc
does.

No architecture is written, so `PYTORCH_ROCM_ARCH` decides. In portable style
`torch.version.hip` chooses between the two lists. A file that already tests for
ROCm is left alone. `CUDA_HOME` becomes `ROCM_HOME`, and questions about CUDA's
release are answered with 12.8. The CUDA in a string for `load_inline` is reported.
)",
};

const Rule BuildVendored{
    .Id = "build-vendored",
    .Summary = "Leaves alone a vendored library that supports HIP itself",
    .Documentation = R"(
A folder counts as another project's if it lies in one such as `third_party`, or
has a licence of its own. If its build files enable HIP or run hipcc, none of its
files is translated. Switch its HIP build on, or translate that folder by itself.
)",
};

} // namespace hipshift
