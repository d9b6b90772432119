"""Configuration of the lit suite. docs/contributing.md lists the substitutions."""

import os
import shlex
import shutil
import sys
from pathlib import Path

import lit.formats

tests = Path(__file__).parent
build = Path(config.build_dir)
sdk = Path(os.environ.get("HIPSHIFT_SDK", Path.home() / ".cache/hipshift/sdk"))
if not (sdk / ".complete").exists() or not shutil.which("clang++-19"):
    lit_config.fatal(f"no vendor toolchains in {sdk}; run tools/dev setup")

config.name = "hipshift"
config.test_format = lit.formats.ShTest()
config.suffixes = [".cu", ".cuh", ".hip", ".test"]
config.excludes = ["Inputs"]
# What only the full run does is left out of discovery, so that it does not count as skipped.
if "full" in lit_config.params:
    config.available_features.add("full")
else:
    config.excludes += [path.name for path in tests.rglob("*.full.*")]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test")

folders = [build / "bin", tests / "tools", config.llvm_tools_dir, os.environ["PATH"]]
if config.llvm_tools_dir.startswith("/usr/lib/llvm-"):
    config.available_features.add("debian")
else:
    # The script's first line names the system's Python, which may be too old.
    launcher = build / "test/bin/cached-compile"
    launcher.parent.mkdir(exist_ok=True)
    command = shlex.join([sys.executable, "-IS", str(tests / "tools/cached-compile")])
    launcher.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    launcher.chmod(0o755)
    folders.insert(0, launcher.parent)
config.environment["PATH"] = os.pathsep.join(map(str, folders))
config.environment["HIPSHIFT_SDK"] = str(sdk)
config.environment["HIPSHIFT_DEV_CACHE"] = os.environ.get("HIPSHIFT_DEV_CACHE", "")
config.environment["XDG_CACHE_HOME"] = str(build / "test/cache")
if "optimize" in lit_config.params:
    config.environment["HIPSHIFT_SIM_OPTIMIZE"] = lit_config.params["optimize"]
config.environment["ROCM_PATH"] = str(sdk / "rocm")
config.environment["CUDA_PATH"] = str(sdk / "cuda12")
for name in ["CMAKE_HIP_ARCHITECTURES", "GPU_TARGETS", "PYTORCH_ROCM_ARCH", "MAX_JOBS"]:
    config.environment.pop(name, None)

nvcc = ["cached-compile", sdk / "cuda12/bin/nvcc", "-std=c++17", "-arch=sm_90"]
for name, words in {
    "%amd7cc": ["cached-compile", "clang++-22", "-x", "hip", "-std=c++17", f"--rocm-path={sdk / 'rocm7'}"],
    "%amdcc": ["cached-compile", "clang++-19", "-x", "hip", "-std=c++17", f"--rocm-path={sdk / 'rocm'}"],
    "%hipnvcc": [*nvcc, "-x", "cu", "-D__HIP_PLATFORM_NVIDIA__", f"-I{sdk / 'hip-nvidia/include'}"],
    "%nvcc": nvcc,
    "%exits": [tests / "tools/exits"],
    "%python": [sys.executable],
    "%{build}": [build],
    "%{root}": [tests.parent],
    "%{sdk}": [sdk],
}.items():
    config.substitutions.append((name, shlex.join(map(str, words))))

if Path("/dev/nvidiactl").exists():
    config.available_features.add("nvidia-gpu")
