"""Packs kernels into a program, so that the headers are compiled once, and keeps their failures apart."""

import os
import re
import signal
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path

from source import Kernel

HARNESS = Path(__file__).parent / "Inputs/harness.cuh"
HASH = re.compile(r"[0-9a-f]{24}")
Process = subprocess.CompletedProcess[str]


def text_of(kernels: list[Kernel]) -> str:
    texts = "\n".join(kernel.text() for kernel in kernels)
    entries = "".join(f"    {{{k.label}, {k.seed}, seed_{k.label}::launch_{k.label}}},\n" for k in kernels)
    return (
        ("#include <cub/cub.cuh>\n" if "cub::" in texts else "")
        + f"{HARNESS.read_text()}\n{texts}\n"
        + f"int main(int argc, char **argv) {{\n  const Entry entries[] = {{\n{entries}  }};\n"
        + "  return run_named(entries, argc, argv);\n}\n"
    )


def pack(kernels: Iterable[Kernel], size: int) -> list[list[Kernel]]:
    """Programs in the order of their first seeds. Kernels that need CUB share theirs."""
    plain: list[Kernel] = []
    with_cub: list[Kernel] = []
    for kernel in kernels:
        (with_cub if "cub::" in kernel.text() else plain).append(kernel)
    programs = [each[at : at + size] for each in (plain, with_cub) for at in range(0, len(each), size)]
    return sorted(programs, key=lambda program: program[0].label)


def run(folder: Path, *command: str | Path) -> Process:
    env = os.environ | {"HIPSHIFT_SIM_THREADS": "1"}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, errors="replace")


def label_at(source: Path, line: int) -> int | None:
    """The kernel that a line belongs to, before or after translation."""
    labels = re.findall(r"^namespace seed_(\d+)", "\n".join(source.read_text().split("\n")[:line]), re.M)
    return int(labels[-1]) if labels else None


def blame(source: Path, errors: str) -> dict[int, str]:
    """The first error of each kernel that a compiler's errors, or the notes after them, point into."""
    blamed: dict[int, str] = {}
    message = ""
    for line in errors.splitlines():
        if kind := re.search(r"\b(error|warning)\b[^:]*: (.*)", line):
            message = kind[2] if kind[1] == "error" else ""
        place = re.search(rf"{re.escape(source.name)}[:(](\d+)", line)
        if message and place and (label := label_at(source, int(place[1]))) is not None:
            blamed.setdefault(label, message)
    return blamed


def build_most(kernels: list[Kernel], build: Callable[[list[Kernel]], dict[int, str]]) -> dict[int, str]:
    """Builds again without the kernels that `build` rejects, until it rejects none. Returns its reasons."""
    rejected: dict[int, str] = {}
    while (rest := [kernel for kernel in kernels if kernel.label not in rejected]) and (more := build(rest)):
        rejected |= more
    return rejected


def hashes(executable: Path, labels: list[int]) -> dict[int, str]:
    """Each kernel's hash, or why it has none. After a kernel that ends the program, the rest run anew."""
    results: dict[int, str] = {}
    while rest := [label for label in labels if label not in results]:
        process = run(executable.parent, executable, *map(str, rest))
        results |= {
            int(label): digits for label, digits in re.findall(r"^(\d+) (\w+)$", process.stdout, re.M)
        }
        if ended := [label for label in rest if label not in results]:
            error = re.search(r"error: (.*)", process.stderr)
            reason = (
                "no end" if process.returncode == -signal.SIGPROF else f"exit status {process.returncode}"
            )
            results[ended[0]] = error[1] if error else reason
    return results
