"""Where each library's names are declared, in the SDKs that tools/setup-sdks lays out."""

import os
import re
from pathlib import Path

from declarations import Declarations, parse

# The headers whose names a library's table must account for.
CUDA_HEADERS = {
    "runtime": "cuda_runtime.h cuda_runtime_api.h cuda_device_runtime_api.h cuda_gl_interop.h "
    "cuda_profiler_api.h channel_descriptor.h device_types.h driver_functions.h driver_types.h "
    "library_types.h surface_types.h texture_types.h",
    "driver": "cuda.h cudaGL.h cudaProfiler.h",
    "device types": "cuComplex.h math_constants.h",
    "cuBLAS": "cublas_v2.h cublas_api.h",
    "cuBLASLt": "cublasLt.h",
    "cuFFT": "cufft.h cufftXt.h cudalibxt.h",
    "cuRAND": "curand.h curand_kernel.h curand_discrete.h curand_lognormal.h curand_mtgp32.h "
    "curand_mtgp32_host.h curand_mtgp32_kernel.h curand_normal.h curand_poisson.h curand_uniform.h "
    "curand_discrete2.h curand_globals.h curand_philox4x32_x.h",
    "cuSOLVER": "cusolver_common.h cusolverDn.h cusolverRf.h cusolverSp.h",
    "cuSPARSE": "cusparse.h",
    "NVRTC": "nvrtc.h",
    "NVTX": "nvtx3/nvToolsExt.h nvtx3/nvToolsExtCuda.h nvtx3/nvToolsExtCudaRt.h",
}
# Most names in these are intrinsics, which rules translate: the tables have only the types.
CUDA_DEVICE_HEADERS = [
    "cuda_fp16.h",
    "cuda_bf16.h",
    "cuda_fp8.h",
    "cuda_fp6.h",
    "cuda_fp4.h",
    "cuda_awbarrier_helpers.h",
]

HIP_HEADERS = (
    "hip/hip_runtime.h hip/hip_gl_interop.h hip/hip_complex.h hip/hip_math_constants.h hip/hip_fp16.h "
    "hip/hip_bf16.h hip/hip_fp8.h hip/hip_fp4.h hip/hiprtc.h hipblas/hipblas.h "
    "hipblaslt/hipblaslt.h hipfft/hipfft.h hipfft/hipfftXt.h hiprand/hiprand.h hiprand/hiprand_kernel.h "
    "hiprand/hiprand_mtgp32_host.h hipsparse/hipsparse.h hipsolver/hipsolver.h rccl/rccl.h roctracer/roctx.h"
)
HIP_FP6_HEADER = "hip/hip_fp6.h"  # It cannot be included together with hip_fp4.h.

TOOLKITS = {
    "12.8": ["cuda12", "cuda12-headers"],
    "13.0": ["cuda13-headers"],
}
ROCM_RELEASES = {"6.4": "rocm", "7.2": "rocm7-headers"}


def toolkit_includes(sdk: Path, version: str) -> list[Path]:
    return [sdk / prefix / "targets/x86_64-linux/include" for prefix in TOOLKITS[version]]


def rocm_include(sdk: Path, version: str) -> Path:
    return sdk / ROCM_RELEASES[version] / "include"


def read_toolkit(sdk: Path, version: str) -> Declarations:
    headers = [header for names in CUDA_HEADERS.values() for header in names.split()]
    flags = ["-xc++", "-D__CUDACC__"]
    flags += ["-D__NV_NO_HOST_COMPILER_CHECK", "-D__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__"]
    flags += ["-D__MATH_FUNCTIONS_H__"]  # Only nvcc accepts its redeclarations of <cmath>.
    flags += [f"-I{include}" for include in toolkit_includes(sdk, version)]
    flags += ["-idirafter", str(sdk / "cuda12/include")]  # For <nv/target>.
    return parse(headers + CUDA_DEVICE_HEADERS, flags, sdk)


def read_rocm(sdk: Path, version: str) -> Declarations:
    include = rocm_include(sdk, version)
    headers = [header for header in HIP_HEADERS.split() if (include / header).exists()]
    flags = ["-xhip", "--cuda-host-only", "-nogpulib", f"--rocm-path={sdk / 'rocm'}", f"-I{include}"]
    flags += ["-DHIPBLAS_V2", "-DHIPBLAS_USE_HIP_HALF", "-D__AMDGCN_WAVEFRONT_SIZE=64"]
    found = parse(headers, flags, sdk)
    if (include / HIP_FP6_HEADER).exists():
        found |= parse([HIP_FP6_HEADER], flags, sdk)
    return found


def releases_with(library: str) -> list[str]:
    """The releases whose headers for a library are at hand. Debian's 6.4 comes with hipBLASLt 7.1."""
    return {"cuBLASLt": ["7.2"], "NCCL": ["7.2"], "NVTX": ["6.4"]}.get(library, list(ROCM_RELEASES))


def toolkit_headers(sdk: Path) -> set[str]:
    """As an #include spells them. Rules deal with libcu++, and Thrust's details are private."""
    paths = {
        str(Path(folder, name).relative_to(include))
        for version in TOOLKITS
        for include in toolkit_includes(sdk, version)
        for folder, _, names in os.walk(include, followlinks=True)
        for name in names
    }
    return {path for path in paths if not re.match(r"cuda/|thrust/(.*/)?detail/", path)}
