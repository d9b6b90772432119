#!/usr/bin/env python3
"""Respells recorded programs without changing their meaning, and requires that each translation prints the
recording on simulated gfx942 or draws a finding."""

import argparse
import functools
import os
import random
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import corpus
from syntax import Source
from toolchain import Finding, Toolchain, complaint, run
from variant import Respelling, Writer, choose

PASSES = EQUAL, EXCUSED = "equal", "excused by a finding"
FAILURES = SILENT, UNBUILT, CRASHED, INVALID = "silent", "not compiling", "not translated", "invalid CUDA"


class Result(NamedTuple):
    outcome: str
    respellings: list[Respelling]
    detail: str = ""


def named_in(text: str, respellings: list[Respelling]) -> list[Respelling]:
    """The respellings whose names occur in some code, with all others on the same tokens."""
    sites = {each.site for each in respellings if each.name in text}
    return [each for each in respellings if each.site in sites]


class Trial:
    """One seed's program, to be tried with any of its respellings."""

    def __init__(self, tools: Toolchain, program: corpus.Program, folder: Path) -> None:
        self.tools, self.program, self.folder = tools, program, folder
        self.source = Source(program.text)

    def write(self, respellings: list[Respelling]) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        files = self.program.headers | Writer(self.source).files(self.program.name, respellings)
        for name, text in files.items():
            (self.folder / "cuda" / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / "cuda" / name).write_text(text)

    def translate(self, respellings: list[Respelling]) -> tuple[list[Finding], str]:
        self.write(respellings)
        return self.tools.translate(self.folder)

    def check(self, respellings: list[Respelling]) -> Result:
        findings, problem = self.translate(respellings)
        if problem:
            return Result(CRASHED, respellings, problem)
        usual = usual_rules(self.tools, self.program) if findings else set()
        if new := [finding for finding in findings if finding.rule not in usual]:
            # A finding must not cover for faults elsewhere, so the other respellings are tried without it.
            blamed = named_in("\n".join(finding.code for finding in new), respellings)
            rest = [each for each in respellings if each not in blamed] if blamed else []
            result = self.check(rest or respellings[: len(respellings) // 2])
            return result if result.outcome in FAILURES else Result(EXCUSED, respellings, new[0].rule)
        if problem := self.tools.build(self.folder, self.program.name):
            return Result(UNBUILT, respellings, problem)
        ran = run(self.folder, "./program", timeout=60)
        if ran.returncode or not self.program.accepts(ran.stdout):
            (self.folder / "output").write_text(ran.stdout)
            return Result(SILENT, respellings, complaint(ran) or "prints something else")
        return Result(EQUAL, respellings)

    def explain(self, failure: Result, is_shrunk: bool) -> Result:
        """Leaves the files of the smallest variant that fails in the same way, and asks nvcc about it."""
        if is_shrunk:
            failure = self.check(shrink(failure, self.check))
        if problem := self.tools.nvcc_complaint(self.folder, self.program.name):
            return Result(INVALID, failure.respellings, problem)
        return failure


@functools.cache
def usual_rules(tools: Toolchain, program: corpus.Program) -> set[str]:
    folder = Path(tempfile.mkdtemp(dir=tools.scratch))
    return {finding.rule for finding in Trial(tools, program, folder).translate([])[0]}


def shrink(failure: Result, check: Callable[[list[Respelling]], Result]) -> list[Respelling]:
    """Delta debugging: in the end no single respelling can be left out."""
    tried = set()

    def attempt(subset: list[Respelling]) -> bool:
        nonlocal failure
        if len(subset) == len(failure.respellings) or tuple(subset) in tried:
            return False
        tried.add(tuple(subset))
        if (result := check(subset)).outcome != failure.outcome:
            return False
        failure = result
        return True

    # A compiler's first error quotes the code that is most likely to blame.
    if suspects := named_in("".join(failure.detail.split("error:")[:2]), failure.respellings):
        attempt(suspects)
    size = len(failure.respellings)
    while size:
        kept = failure.respellings
        size = min(size, (len(kept) + 1) // 2)
        if not any(attempt(kept[:at] + kept[at + size :]) for at in range(0, len(kept), size or 1)):
            size //= 2
    return failure.respellings


def describe(seed: int, trial: Trial, result: Result) -> str:
    errors = re.findall(r"^.*\berror\b.*", result.detail, re.MULTILINE)
    lines = [f"seed {seed}: {trial.program.name}: {result.outcome}: {(errors or [result.detail])[0]}"]
    source = trial.source
    for name, site, form, _ in result.respellings:
        line = source.text.count("\n", 0, source.spans[site.start][0]) + 1
        code = " ".join(source.words[site.start : site.end])
        lines.append(f"  {name} {form.kind} of {site.shape}, line {line}: {code[:60]}")
    return "\n".join(lines)


def seed_range(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hipshift", type=Path, help="the translator")
    parser.add_argument("corpus", type=Path, help="a folder of NAME.cu and NAME.expected")
    parser.add_argument("seeds", type=seed_range, nargs="+", help="N or FIRST-LAST")
    parser.add_argument("-j", type=int, default=os.cpu_count(), help="workers")
    parser.add_argument("--keep", type=Path, default=Path("build/respelled"), help="where failures are kept")
    parser.add_argument("--only", default="*", metavar="GLOB", help="names of the programs to choose from")
    parser.add_argument("--shrink", type=int, default=20, metavar="N", help="shrink the first N failures")
    parser.add_argument("--simulator", type=Path, help="its folder (default: ../lib from the translator's)")
    parser.add_argument("--nvcc-only", action="store_true", help="only check that the variants are CUDA")
    options = parser.parse_args()
    programs = corpus.load(options.corpus, options.only)
    if not programs:
        parser.error(f"no recorded program in {options.corpus} matches {options.only}")
    hipshift = Path(
        shutil.which(options.hipshift) or parser.error(f"cannot run {options.hipshift}")
    ).resolve()
    simulator = (options.simulator or hipshift.parent.parent / "lib").resolve()
    shrinks = iter(range(options.shrink))

    def try_seed(tools: Toolchain, seed: int) -> str:
        trial = Trial(tools, corpus.pick(programs, seed), tools.scratch / str(seed))
        rng = random.Random(seed)
        respellings = choose(trial.source, rng, rng.randint(4, 20))
        if options.nvcc_only:
            trial.write(respellings)
            result = trial.explain(Result("valid CUDA", respellings), is_shrunk=False)
        elif (result := trial.check(respellings)).outcome in FAILURES:
            result = trial.explain(result, is_shrunk=next(shrinks, None) is not None)
        if result.outcome in FAILURES:
            kept = options.keep / str(seed)
            shutil.rmtree(kept, ignore_errors=True)
            shutil.copytree(trial.folder, kept)
            (kept / "log").write_text(result.detail)
            print(f"{describe(seed, trial, result)}\n  kept in {kept}\n", end="", flush=True)
        shutil.rmtree(trial.folder)
        return result.outcome

    seeds = sorted({seed for each in options.seeds for seed in each})
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.j) as pool:
        tools = Toolchain(hipshift, simulator, Path(scratch))
        counts = Counter(pool.map(functools.partial(try_seed, tools), seeds))
    outcomes = ("valid CUDA", INVALID) if options.nvcc_only else PASSES + FAILURES
    summary = ", ".join(f"{counts[outcome]} {outcome}" for outcome in outcomes)
    print(f"{len(seeds)} seeds: {summary}; {sum(os.times()[:4]):.0f} CPU seconds")
    return 1 if any(counts[outcome] for outcome in FAILURES) else 0


if __name__ == "__main__":
    sys.exit(main())
