"""The programs to respell, and what each must print."""

import random
import re
from pathlib import Path

NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)")
COSTLY_INCLUDE = re.compile(r'#include (?:"sweep.cuh"|<thrust/|<cub/)')


class Program:
    def __init__(self, path: Path) -> None:
        self.name, self.text = path.name, path.read_text()
        # Some take several times as long as the others, so fewer seeds choose them.
        self.weight = 0.25 if COSTLY_INCLUDE.search(self.text) or self.text.count("\n") > 300 else 1
        self.headers = local_headers(path)
        self.expected = path.with_suffix(".expected").read_text()
        manifest = path.with_suffix(".verify.yaml")
        settings = manifest.read_text() if manifest.exists() else ""
        self.tolerance = {k: float(v) for k, v in re.findall(r"(absolute|relative): *([-+.\deE]+)", settings)}
        keys = set(re.findall(r"^([\w-]+):", settings, re.MULTILINE))
        self.needs_verify = bool(keys - {"version", "tolerance"}) or path.with_suffix(".expected.d").exists()

    def accepts(self, output: str) -> bool:
        got, expected = NUMBER.split(output), NUMBER.split(self.expected)
        if not self.tolerance or got[::2] != expected[::2]:
            return output == self.expected
        absolute, relative = self.tolerance.get("absolute", 0), self.tolerance.get("relative", 0)
        pairs = zip(map(float, got[1::2]), map(float, expected[1::2]), strict=True)
        return all(a == b or abs(a - b) <= absolute + relative * abs(b) for a, b in pairs)


def local_headers(path: Path) -> dict[str, str]:
    found, waiting = {}, [path.read_text()]
    while waiting:
        for name in re.findall(r'#include "(.+?)"', waiting.pop()):
            if name not in found and (path.parent / name).exists():
                found[name] = (path.parent / name).read_text()
                waiting.append(found[name])
    return found


def load(folder: Path, pattern: str) -> list[Program]:
    """The recorded programs whose only result is their standard output."""
    paths = [path for path in sorted(folder.glob(f"{pattern}.cu")) if path.with_suffix(".expected").exists()]
    return [program for program in map(Program, paths) if not program.needs_verify]


def pick(programs: list[Program], seed: int) -> Program:
    """Each program draws a lot of its own, so a new program changes only the seeds that it wins."""
    return min(programs, key=lambda each: random.Random(f"{seed} {each.name}").expovariate(each.weight))
