"""Makes a failing kernel smaller, without an NVIDIA GPU to say what the smaller kernels should print.

A statement does not matter if, without it, the run ends in the same way or a wrong field of the hash keeps
its wrong digits.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import program
from amd import Run, Toolchain
from source import Kernel, Statement


def same_failure(failure: str, recorded: str) -> Callable[[str], bool]:
    if not program.HASH.fullmatch(failure):
        return lambda result: result.split()[:2] == failure.split()[:2]
    fields = (slice(at, at + 4) for at in range(0, len(recorded), 4))
    wrong = next(field for field in fields if failure[field] != recorded[field])
    return lambda result: result[wrong] == failure[wrong]


def shrink(tools: Toolchain, kernel: Kernel, run: Run, fails: Callable[[str], bool], folder: Path) -> Kernel:
    def without(statements: list[Statement]) -> Kernel:
        return replace(kernel, omitted=kernel.omitted.union(statements))

    def still_failing(choices: list[list[Statement]]) -> list[list[Statement]]:
        variants = [replace(without(choice), label=label) for label, choice in enumerate(choices)]
        results = tools.run(variants, folder, [run]).runs
        return [
            choice for label, choice in enumerate(choices) if label in results and fails(results[label][run])
        ]

    while True:
        singles = [[each] for each in kernel.statements() if without([each]).text() != kernel.text()]
        if not (needless := [each for (each,) in still_failing(singles)]):
            return kernel
        together = still_failing([needless[:count] for count in range(2, len(needless) + 1)])
        kernel = without(together[-1] if together else needless[:1])
