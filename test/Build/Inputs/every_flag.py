"""every_flag.py MANUAL SUPPORT: holds each flag of `nvcc --help` to the translator and the stand-in."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

# What `nvcc --help` of CUDA 13.0 adds to that of 12.8.
NEWER = """
--Ofast-compile <level> (-Ofc)
--relocatable-link (-r)
--frandom-seed <seed> (-frandom-seed)
--sanitize <toolname> (-sanitize)
--jobserver (-jobserver)
"""
VALUES = {
    "--Werror": ["all-warnings", "reorder,deprecated-declarations", "missing-launch-bounds"],
    "--compiler-options": ["-fPIC,-Wall"],
    "--define-macro": ["A,B=2"],
    "--dependency-output": ["a.d"],
    "--library": ["m,cublas"],
    "--linker-options": ["-s"],
    "--pre-include": ["stddef.h,limits.h"],
    "--qpp-config": ["1"],
    "--undefine-macro": ["A,B"],
}
# Clang takes only one of these at a time.
MODES = {"-c", "-E", "-M", "-MM", "-r", "--help", "--version", "-v", "-save-temps", "-xhip"}


def uses(manual: str) -> list[str]:
    found = []
    for name, value, short in re.findall(r"^(--\S+) *(.*?) *(?:\((-\S+)\)|--\S+) *$", manual, re.M):
        choices = re.fullmatch(r"\{(.*)\}", value)
        values = VALUES.get(name, choices[1].split("|") if choices else ["2"] if value else [])
        for spelling in filter(None, [name, short]):
            found += [f"{spelling} {each}" for each in values] or [spelling]
            found += [f"{spelling}={each}" for each in values[:1]]
    return found


def translate(flags: list[str]) -> list[list[str] | None]:
    """The words that each use becomes in a Makefile, or None if it is reported."""
    Path("in").mkdir()
    Path("in/main.cpp").write_text("int main() {}\n")
    Path("in/Makefile").write_text("".join(f"NVCCFLAGS_{n} = {flag} END\n" for n, flag in enumerate(flags)))
    log = subprocess.run(["hipshift", "translate", "in", "-o", "out"], capture_output=True, text=True).stderr
    reported = {int(line) - 1 for line in re.findall(r"Makefile:(\d+):\d+: error", log)}
    lines = re.findall(r"^NVCCFLAGS_\d+ =(.*) END$", Path("out/Makefile").read_text(), re.M)
    assert len(lines) == len(flags)
    return [None if n in reported else line.split() for n, line in enumerate(lines)]


def stand_in(support: str, words: list[str]) -> list[str] | None:
    command = ["awk", "-f", f"{support}/nvcc-flags.awk", "--", f"{support}/nvcc-flags.txt", "filter"]
    done = subprocess.run(command + words, capture_output=True, text=True)
    assert done.returncode == 0 or "no counterpart" in done.stderr, (words, done.stderr)
    # These are added when the compiler runs, also after a translated flag.
    added = r"\S*-include\S* \S*per-thread\.h\S*|'-Wno-error'"
    return None if done.returncode else shlex.split(re.sub(added, "", done.stdout))


def main(manual: str, support: str) -> None:
    text = Path(manual).read_text() + NEWER
    flags = uses(text)
    assert {flag.split()[0] for flag in flags} >= set(re.findall(r"^--\S+", text, re.M))
    table = Path(support, "nvcc-flags.txt").read_text()
    steps = " ".join(re.findall(r"^([^|#\n]*)\|[^|\n]*\bstep\b", table, re.M)).split()
    for_clang: set[tuple[str, ...]] = set()
    for flag, written in zip(flags, translate(flags), strict=True):
        name = re.split("[ =]", flag)[0]
        assert re.search(rf"^(-\S+ )*{name}( |$)", table, re.M), f"{name} is not in the table"
        at_run_time = stand_in(support, flag.split())
        if name in steps:
            assert written == flag.split(), (flag, written)
        elif written is None or at_run_time is None:
            assert written == at_run_time, (flag, written, at_run_time)
        else:
            spelled = "".join(at_run_time).replace("-Xlinker", "-Wl,")
            assert "".join(written).replace("-Xlinker", "-Wl,") == spelled, (flag, written, at_run_time)
            for_clang.add(tuple(written))
    words = [word for use in sorted(for_clang) if use[:1] != ("-x",) for word in use if word not in MODES]
    rocm = "--rocm-path=" + os.environ["ROCM_PATH"]
    clang = ["clang++-19", "-###", "-c", rocm, "--offload-arch=gfx942", "-nogpulib", "-xhip", "in/main.cpp"]
    done = subprocess.run([*clang, *words, "-w"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[:2000]
    print(len(flags), "uses checked")


if __name__ == "__main__":
    main(*sys.argv[1:])
