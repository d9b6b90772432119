"""Translates kernels, and runs them on simulated AMD GPUs."""

import re
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

import program
from source import Kernel

TARGETS = "gfx942", "gfx1100"
FINDING = re.compile(r"^cuda/program\.cu:(\d+):\d+: (?:error|warning): .*\[([\w-]+)\]$", re.MULTILINE)
# Host code that was compiled without its device code refers to these. So one host object serves every run.
DEVICE_CODE = """.globl __hip_fatbin_, __hip_gpubin_handle_
.data
.balign 4096
__hip_gpubin_handle_: .quad 0
.balign 4096
__hip_fatbin_: .incbin "device.bc"
.zero 8
"""


class Run(NamedTuple):
    target: str
    level: str

    def __str__(self) -> str:
        return f"{self.target}{self.level}"


RUNS = [Run(target, level) for target in TARGETS for level in ("-O0", "-O3")]


class Results(NamedTuple):
    # The rule of each kernel's first finding. Such a kernel is not run.
    findings: dict[int, str]
    # For each other kernel and each run, a hash or why there is none.
    runs: dict[int, dict[Run, str]]


class Broken(Exception):
    """A failure that belongs to no kernel."""


class Toolchain:
    def __init__(self, hipshift: Path, scratch: Path) -> None:
        self.hipshift, self.simulator = hipshift, hipshift.parent.parent / "lib"
        # `verify` shows its compiler and flags on a program that fails at once.
        (scratch / "probe.cu").write_text('#include "absent.h"\n')
        flags = ["--self-check", "--runs=amd", "--amd-device=simulator", f"--arch={','.join(TARGETS)}", "-v"]
        probe = program.run(scratch, hipshift, "verify", "probe.cu", *flags)
        commands = re.findall(r"^(.* --offload-arch=(\w+).*?) -c ", probe.stdout + probe.stderr, re.MULTILINE)
        if not commands:
            raise Broken(probe.stdout + probe.stderr)
        self.compilers = {target: shlex.split(command) for command, target in commands}

    def translate(self, kernels: list[Kernel], folder: Path) -> dict[int, str]:
        source = folder / "cuda/program.cu"
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(program.text_of(kernels))
        shutil.rmtree(folder / "hip", ignore_errors=True)
        process = program.run(folder, self.hipshift, "translate", "cuda", "-o", "hip", "-j1")
        findings: dict[int, str] = {}
        for line, rule in FINDING.findall(process.stdout + process.stderr):
            if (label := program.label_at(source, int(line))) is None:
                raise Broken(f"the harness draws a finding of {rule}, in line {line}")
            findings.setdefault(label, rule)
        if process.returncode and not findings:
            raise Broken(process.stdout + process.stderr)
        return findings

    def build(self, folder: Path, runs: list[Run]) -> dict[int, str]:
        """Leaves an executable for each run, or returns the kernels that do not compile."""
        source = folder / "hip/program.cu"
        host = self.compilers[TARGETS[0]]
        library = [f"-L{self.simulator}", "-lhipshift-sim", f"-Wl,-rpath,{self.simulator}"]
        device_only = ["--cuda-device-only", "--no-gpu-bundle-output", "-emit-llvm", "-ferror-limit=0"]
        (folder / "device.s").write_text(DEVICE_CODE)
        steps = [[*host, "-O0", "--cuda-host-only", "-ferror-limit=0", "-c", str(source), "-o", "host.o"]]
        for run in runs:
            steps.append(
                [*self.compilers[run.target], run.level, *device_only, "-c", str(source), "-o", "device.bc"]
            )
            steps.append(
                [host[0], "-fuse-ld=lld", "-pthread", "host.o", "device.s", *library, "-o", str(run)]
            )
        for step in steps:
            if (process := program.run(folder, *step)).returncode:
                if not (blamed := program.blame(source, process.stderr)):
                    raise Broken(process.stderr)
                return blamed
        return {}

    def run(self, kernels: list[Kernel], folder: Path, runs: list[Run] = RUNS) -> Results:
        findings: dict[int, str] = {}

        def build(rest: list[Kernel]) -> dict[int, str]:
            findings.update(new := self.translate(rest, folder))
            return new or self.build(folder, runs)

        rejected = program.build_most(kernels, build)
        labels = [kernel.label for kernel in kernels if kernel.label not in rejected]
        hashes = {run: program.hashes(folder / str(run), labels) for run in runs}
        results = {label: {run: hashes[run][label] for run in runs} for label in labels}
        for label in rejected.keys() - findings.keys():
            results[label] = dict.fromkeys(runs, f"does not compile: {rejected[label]}")
        return Results(findings, results)
