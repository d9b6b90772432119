#!/usr/bin/env python3
"""Generates deterministic CUDA kernels, records them on an NVIDIA GPU, and compares their translations."""

import argparse
import os
import shutil
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import groupby
from pathlib import Path

import amd
import nvidia
import program
import recordings
from kernel import generate
from shrink import same_failure, shrink
from source import Kernel

OUTCOMES = EQUAL, REPORTED, DIFFERENT, UNRECORDED = "agree", "with a finding", "differ", "not recorded"


def emit(options: argparse.Namespace) -> int:
    print(program.text_of([generate(seed) for seed in options.seeds]), end="")
    return 0


def record(options: argparse.Namespace) -> int:
    def record_program(kernels: list[Kernel]) -> dict[int, str]:
        with tempfile.TemporaryDirectory() as folder:
            return nvidia.record(kernels, options.nvcc, Path(folder))

    status = 0
    programs = program.pack(map(generate, options.seeds), options.pack)
    with ThreadPoolExecutor(options.j) as pool:
        for kernels, results in zip(programs, pool.map(record_program, programs), strict=True):
            for kernel in kernels:
                if program.HASH.fullmatch(result := results[kernel.label]):
                    print(recordings.line(kernel, result), flush=True)
                else:
                    print(f"seed {kernel.seed}: {result}", file=sys.stderr)
                    status = 1
    return status


def report(kernel: Kernel, failed: dict[amd.Run, str], recorded: str) -> str:
    lines = [f"seed {kernel.seed}: recorded {recorded}"]
    return "\n".join(lines + [f"  {run.target} {run.level}: {result}" for run, result in failed.items()])


def compare(options: argparse.Namespace) -> int:
    recorded = recordings.load(options.recordings, options.seeds)
    outcomes = dict.fromkeys(options.seeds, UNRECORDED)
    shrinks = iter(range(options.shrink))

    def compare_program(tools: amd.Toolchain, scratch: Path, kernels: list[Kernel]) -> None:
        folder = scratch / str(kernels[0].seed)
        findings, runs = tools.run(kernels, folder)
        for kernel in kernels:
            if kernel.label in findings:
                outcomes[kernel.seed] = REPORTED
                print(f"seed {kernel.seed}: finding of {findings[kernel.label]}", flush=True)
                continue
            failed = {run: result for run, result in runs[kernel.label].items() if result != recorded[kernel]}
            outcomes[kernel.seed] = DIFFERENT if failed else EQUAL
            if failed:
                smallest, (run, result) = kernel, next(iter(failed.items()))
                if next(shrinks, None) is not None:
                    smallest = shrink(tools, kernel, run, same_failure(result, recorded[kernel]), folder)
                options.keep.mkdir(parents=True, exist_ok=True)
                (kept := options.keep / f"{kernel.seed}.cu").write_text(program.text_of([smallest]))
                print(f"{report(kernel, failed, recorded[kernel])}\n  kept in {kept}", flush=True)
        shutil.rmtree(folder)

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.j) as pool:
        tools = amd.Toolchain(options.hipshift, Path(scratch))
        list(pool.map(partial(compare_program, tools, Path(scratch)), program.pack(recorded, options.pack)))
    counts = Counter(outcomes.values())
    streaks = groupby(outcome for outcome in outcomes.values() if outcome in (EQUAL, DIFFERENT))
    streak = max((len(list(group)) for outcome, group in streaks if outcome == EQUAL), default=0)
    summary = ", ".join(f"{counts[outcome]} {outcome}" for outcome in OUTCOMES)
    print(
        f"{len(outcomes)} seeds: {summary}; at most {streak} in a row; {sum(os.times()[:4]):.0f} CPU seconds"
    )
    return 1 if counts[DIFFERENT] or not recorded else 0


def executable(name: str) -> Path:
    if not (path := shutil.which(name)):
        raise argparse.ArgumentTypeError(f"cannot run {name}")
    return Path(path).resolve()


def seed_range(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    emitting = commands.add_parser("emit", help="print a program")
    recording = commands.add_parser("record", help="print recordings; needs an NVIDIA GPU of sm_90 or later")
    recording.add_argument("--nvcc", default="nvcc")
    comparing = commands.add_parser("compare", help="run translations on simulated gfx942 and gfx1100")
    comparing.add_argument("hipshift", type=executable, help="the translator")
    comparing.add_argument("--recordings", type=Path, default=recordings.DEFAULT, metavar="FILE")
    comparing.add_argument(
        "--keep", type=Path, default=Path("build/generated"), help="where failures are kept"
    )
    comparing.add_argument("--shrink", type=int, default=5, metavar="N", help="shrink the first N failures")
    for command, action in (emitting, emit), (recording, record), (comparing, compare):
        command.set_defaults(action=action)
        command.add_argument("seeds", type=seed_range, nargs="+", help="N or FIRST-LAST")
    for command in recording, comparing:
        command.add_argument("-j", type=int, default=os.cpu_count(), help="workers")
        command.add_argument("--pack", type=int, default=100, metavar="N", help="kernels in a program")
    options = parser.parse_args()
    options.seeds = sorted({seed for each in options.seeds for seed in each})
    status: int = options.action(options)
    return status


if __name__ == "__main__":
    sys.exit(main())
