"""Gives the running Python's PyTorch, a build for CPUs, what extensions need of a build for ROCm.

PyTorch makes its ROCm headers from its CUDA ones with its own hipify, and so does this. The GPU libraries are
empty: an extension links, but what it calls of them is missing when it runs.
"""

import importlib
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROCM = "6.4.43484"

# What a build for GPUs generates or installs, and a build for CPUs does not.
GPU_HEADERS = {
    "c10/cuda/impl/cuda_cmake_macros.h": "#define C10_CUDA_BUILD_SHARED_LIBS",
    "ATen/cuda/CUDAConfig.h": "\n".join(
        [
            "#define AT_ROCM_ENABLED() 1",
            *(f"#define AT_{name}_ENABLED() 0" for name in ["CUDNN", "CUSPARSELT", "HIPSPARSELT", "MAGMA"]),
            '#define NVCC_FLAGS_EXTRA ""',
        ]
    ),
    "THC/THCAtomics.cuh": "#include <ATen/cuda/Atomic.cuh>",
    "THC/THCDeviceUtils.cuh": "#include <ATen/cuda/DeviceUtils.cuh>",
}


def replace(path: Path, text: str) -> None:
    """The old file may be a hard link into conda's cache, so it is not written to."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.write_text(text)


def add_hip_headers(include: Path, work: Path) -> None:
    """hipify chooses its mappings by a file's place in PyTorch's repository, so we copy that layout."""
    for name, text in GPU_HEADERS.items():
        replace(include / name, f"#pragma once\n{text}\n")
    places = {"c10": work, "torch": work, "ATen": work / "aten/src", "THC": work / "aten/src"}
    gpu_folders = ["c10/cuda", "ATen/cuda", "ATen/native/cuda", "ATen/native/*/cuda", "THC"]
    originals = [file for folder in gpu_folders for file in include.glob(f"{folder}/**/*.*")]
    originals += [file for file in include.glob("torch/**/*.h") if "cuda" in file.read_text().lower()]
    for file in originals:
        relative = file.relative_to(include)
        replace(places[relative.parts[0]] / relative, file.read_text())

    hipify = importlib.import_module("torch.utils.hipify.hipify_python").hipify
    results = hipify(project_directory=str(work), output_directory=str(work), show_progress=False)
    for result in results.values():
        if result.hipified_path:
            file = Path(result.hipified_path)
            top = work / "aten/src" if file.is_relative_to(work / "aten") else work
            replace(include / file.relative_to(top), file.read_text())


def main() -> None:
    include = Path(sys.prefix) / "include"
    package = Path(str(importlib.import_module("torch").__file__)).parent
    with tempfile.TemporaryDirectory() as work:
        add_hip_headers(include, Path(work))
    for name in ["THC", "THH", "pybind11"]:
        (package / "include" / name).unlink(missing_ok=True)
        (package / "include" / name).symlink_to(include / name)

    for name in ["libc10_hip.so", "libtorch_hip.so"]:
        subprocess.run(["gcc", "-shared", "-x", "c", "/dev/null", "-o", package / "lib" / name], check=True)
    version = package / "version.py"
    replace(version, re.sub(r"(?m)^hip\b.*", f"hip = {ROCM!r}", version.read_text()))


if __name__ == "__main__":
    main()
