"""Runs the translator, AMD's compiler, the simulator and nvcc on the files of one variant."""

import os
import re
import subprocess
import threading
from pathlib import Path
from typing import NamedTuple

from forms import BUILD_MACRO

FINDING = re.compile(r"^(?:(.+?):(\d+):(?:\d+:)? )?.*\b(?:error|warning): .*\[([\w-]+)\]$", re.MULTILINE)
# The includes that open a file, up to the last of HIP's. Precompiling more could hide a missing include.
PREAMBLE = re.compile(r"(?:(?:\s|//.*\n|#include <.+>)*#include <hip.+>)?")
# Host code is not optimised, since that takes time and changes no result. Device code is, as on a GPU.
SIDES = {"device": ["--cuda-device-only", "-O2"], "host": ["--cuda-host-only", "-O0"]}


class Finding(NamedTuple):
    rule: str
    code: str


def run(folder: Path, *command: str | Path, timeout: int = 300) -> subprocess.CompletedProcess[str]:
    env = os.environ | {"HIPSHIFT_SIM_THREADS": "1"}
    try:
        return subprocess.run(
            command, cwd=folder, env=env, capture_output=True, text=True, errors="replace", timeout=timeout
        )
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(command, 124, "", f"error: no end after {timeout} seconds")


def complaint(result: subprocess.CompletedProcess[str]) -> str:
    """Why a command failed, or nothing if it did not."""
    return result.stderr or f"error: exit status {result.returncode}" if result.returncode else ""


class Toolchain:
    def __init__(self, hipshift: Path, simulator: Path, scratch: Path) -> None:
        self.hipshift, self.simulator, self.scratch = hipshift, simulator, scratch
        sdk = Path(os.environ.get("HIPSHIFT_SDK", Path.home() / ".cache/hipshift/sdk"))
        self.nvcc = Path(os.environ.get("CUDA_PATH", sdk / "cuda12")) / "bin/nvcc"
        self.clang = ["clang++-19", "-x", "hip", "-std=gnu++17", "--offload-arch=gfx942", f"-D{BUILD_MACRO}"]
        self.clang.append(f"--rocm-path={os.environ.get('ROCM_PATH', sdk / 'rocm')}")
        self.preambles: dict[str, Path] = {}
        self.lock = threading.Lock()

    def translate(self, folder: Path) -> tuple[list[Finding], str]:
        """Turns folder/cuda into folder/hip. Returns the findings, and a complaint if it broke down."""
        result = run(folder, self.hipshift, "translate", "cuda", "-o", "hip", "-j1")
        findings = []
        for file, line, rule in FINDING.findall(result.stdout + result.stderr):
            lines = (folder / file).read_text().split("\n") if file else [""]
            findings.append(Finding(rule, lines[int(line or 1) - 1]))
        return findings, "" if result.returncode == 1 and findings else complaint(result)

    def precompiled(self, source: Path) -> Path:
        includes = "\n".join(
            re.findall(r"^#include <.+>", PREAMBLE.match(source.read_text())[0], re.MULTILINE)
        )
        with self.lock:
            if includes not in self.preambles:
                header = self.scratch / f"preamble{len(self.preambles)}.h"
                header.write_text(includes + "\n")
                for side, flags in SIDES.items():
                    emit = ["-S", "-Xclang", "-emit-pch", "-Xclang", "-fpch-instantiate-templates"]
                    run(
                        self.scratch, *self.clang, *flags, *emit, header, "-o", header.with_suffix(f".{side}")
                    )
                self.preambles[includes] = header
            return self.preambles[includes]

    def build(self, folder: Path, name: str) -> str:
        """The steps of test/tools/sim-build. Returns the complaint of the first that fails."""
        source = folder / "hip" / name
        header = self.precompiled(source)
        for side, flags in {
            "device": ["--no-gpu-bundle-output", "-emit-llvm", "-o", "device.bc"],
            "host": ["-Xclang", "-fcuda-include-gpubinary", "-Xclang", "device.bc", "-o", "host.o"],
        }.items():
            # Includes that do not compile leave no such file, and fail again below.
            if (pch := header.with_suffix(f".{side}")).exists():
                flags += ["-Xclang", "-include-pch", "-Xclang", str(pch)]
            if problem := complaint(run(folder, *self.clang, *SIDES[side], *flags, "-c", f"hip/{name}")):
                return problem
        library = [f"-L{self.simulator}", "-lhipshift-sim", f"-Wl,-rpath,{self.simulator}"]
        return complaint(
            run(folder, "clang++-19", "-fuse-ld=lld", "-pthread", "host.o", *library, "-o", "program")
        )

    def nvcc_complaint(self, folder: Path, name: str) -> str:
        flags = ["-std=c++17", "-arch=sm_90", f"-D{BUILD_MACRO}"]
        return complaint(run(folder, self.nvcc, *flags, "-c", f"cuda/{name}", "-o", os.devnull))
