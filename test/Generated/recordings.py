"""The file of hashes from an NVIDIA GPU. Each line has a seed, the checksum of its kernel, and its hash."""

from pathlib import Path

from kernel import generate
from source import Kernel

DEFAULT = Path(__file__).parent / "Inputs/recordings.txt"


def line(kernel: Kernel, digits: str) -> str:
    return f"{kernel.seed} {kernel.checksum()} {digits}"


def load(path: Path, seeds: list[int]) -> dict[Kernel, str]:
    """Leaves out the seeds that have no recording, and those whose kernel has changed since."""
    rows = (text.split() for text in path.read_text().splitlines() if not text.startswith("#"))
    recorded = {(int(seed), checksum): digits for seed, checksum, digits in rows}
    keys = {kernel: (kernel.seed, kernel.checksum()) for kernel in map(generate, seeds)}
    return {kernel: recorded[key] for kernel, key in keys.items() if key in recorded}
