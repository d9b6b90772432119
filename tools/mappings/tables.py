"""Reads the tables in lib/Mappings, whose README.md describes the format."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
OLDEST_ROCM = "6.0"
KINDS = ("functions", "types", "tags", "enumerators", "macros", "fields")

UNSUPPORTED = "-"
UNTOUCHED = "="
DROPPED = "drop"


@dataclass(frozen=True)
class Entry:
    table: str
    library: str
    kind: str
    cuda: str
    # HIP's name, or one of UNSUPPORTED, UNTOUCHED and DROPPED.
    hip: str
    since: str
    header: str
    advice: str

    @property
    def is_mapped(self) -> bool:
        return self.hip not in (UNSUPPORTED, UNTOUCHED, DROPPED)


def read_names(folder: Path) -> list[Entry]:
    return [entry for table in sorted(folder.glob("*.names")) for entry in _read(table)]


def read_headers(folder: Path) -> list[Entry]:
    return [entry for table in sorted(folder.glob("*.headers")) for entry in _read(table)]


def find_header(headers: list[Entry], path: str) -> Entry | None:
    exact = (entry for entry in headers if entry.cuda == path)
    patterns = (entry for entry in headers if entry.cuda.endswith("*") and path.startswith(entry.cuda[:-1]))
    return next(exact, None) or next(patterns, None)


def _read(table: Path) -> Iterator[Entry]:
    library = kind = header = advice = ""
    for line in table.read_text().splitlines():
        label, _, value = line.partition(":")
        if not line:
            header = advice = ""
        elif line.startswith(">"):
            advice = (advice + line[1:]).lstrip()
        elif line.startswith(" "):
            words = line.split()
            since = words.pop() if words[-1][0].isdigit() else OLDEST_ROCM
            if words[0] in (UNSUPPORTED, UNTOUCHED, DROPPED):
                hip, *names = words
            elif table.suffix == ".headers":
                names, hip = words[:1], words[1]
            else:
                *names, hip = words
            yield from (Entry(table.stem, library, kind, name, hip, since, header, advice) for name in names)
        elif label in KINDS:
            kind = label
        elif label == "library":
            library = value.strip()
        elif label == "header":
            header = value.strip()
        elif not line.startswith("#"):
            raise SystemExit(f"{table}: bad label: {line}")
