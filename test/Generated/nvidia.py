"""Records kernels on an NVIDIA GPU."""

from pathlib import Path

import program
from source import Kernel

BUILDS = {"optimised": ["-O2"], "debug": ["-G"]}


def record(kernels: list[Kernel], nvcc: str, folder: Path) -> dict[int, str]:
    """Each kernel's hash, if two runs of each build give the same. Anything else is the generator's fault."""
    source = folder / "program.cu"

    def build(rest: list[Kernel]) -> dict[int, str]:
        source.write_text(program.text_of(rest))
        for name, flags in BUILDS.items():
            process = program.run(folder, nvcc, "-std=c++17", "-arch=sm_90", "-w", *flags, source, "-o", name)
            if process.returncode:
                return program.blame(source, process.stderr) or {k.label: process.stderr for k in rest}
        return {}

    results = {label: f"invalid: {error}" for label, error in program.build_most(kernels, build).items()}
    labels = [kernel.label for kernel in kernels if kernel.label not in results]
    runs = [program.hashes(folder / name, labels) for name in BUILDS for _ in range(2)]
    for label in labels:
        seen = [run[label] for run in runs]
        results[label] = seen[0] if len(set(seen)) == 1 else "unstable: " + ", ".join(seen)
    return results
