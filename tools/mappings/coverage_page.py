"""Writes docs/api-coverage.md."""

import re
from collections import defaultdict
from collections.abc import Iterator

from tables import DROPPED, OLDEST_ROCM, UNSUPPORTED, UNTOUCHED, Entry

INTRODUCTION = """\
# API coverage

<!-- Generated from lib/Mappings by `tools/mappings/main.py page`. -->

`hipshift explain NAME` tells what becomes of any one name. [libraries.md](libraries.md) says what differs
in each library, and [lib/Mappings/README.md](../lib/Mappings/README.md) how the tables are made.

The names are those of CUDA 12.8 and 13.0: functions, types, enumerators, macros, and the struct fields that
differ. "Other" names are the same in HIP, are left to a rule, or are private to a header. The table
counts HIP's own texture functions, and [those in software](textures.md) have more.
"""


def render(names: list[Entry], headers: list[Entry]) -> str:
    libraries: dict[str, list[Entry]] = defaultdict(list)
    for entry in names:
        if entry.kind != "tags":
            libraries[entry.library].append(entry)
    order = sorted(
        libraries, key=lambda library: (library != "runtime", library != "driver", library.lower())
    )

    lines = [INTRODUCTION, *_summary({library: libraries[library] for library in order})]
    for library in order:
        lines += _library(library, libraries[library])
    return "\n".join([*lines, *_headers(headers)]) + "\n"


def _summary(libraries: dict[str, list[Entry]]) -> Iterator[str]:
    yield "| Library | Names | Mapped with ROCm 6.4 | More with ROCm 7.2 | Unsupported | Other |"
    yield "|---|--:|--:|--:|--:|--:|"
    for library, entries in libraries.items():
        mapped = [entry for entry in entries if entry.is_mapped]
        later = sum(entry.since > "6.4" for entry in mapped)
        unsupported = sum(entry.hip == UNSUPPORTED for entry in entries)
        other = sum(entry.hip == UNTOUCHED for entry in entries)
        yield f"| {library} | {len(entries)} | {len(mapped) - later} | {later} | {unsupported} | {other} |"


def _library(library: str, entries: list[Entry]) -> Iterator[str]:
    yield f"\n## {library if library.startswith('cu') else library[0].upper() + library[1:]}"
    later = [(entry.since, entry) for entry in entries if entry.is_mapped and entry.since != OLDEST_ROCM]
    caveats = [(entry.advice, entry) for entry in entries if entry.is_mapped and entry.advice]
    missing = [(entry.advice, entry) for entry in entries if entry.hip == UNSUPPORTED]
    yield from _table("Mapped, from a later release", "First ROCm", later)
    yield from _table("Mapped, with a warning", "Difference", caveats)
    yield from _table("Unsupported", "Alternative", missing)
    if not (later or caveats or missing):
        yield "\nEvery name is mapped."


def _headers(headers: list[Entry]) -> Iterator[str]:
    yield "\n## Headers"
    yield from _table("Renamed", "HIP", [(f"`{entry.hip}`", entry) for entry in headers if entry.is_mapped])
    yield from _table(
        "Dropped", "Why", [("HIP needs none.", entry) for entry in headers if entry.hip == DROPPED]
    )
    yield from _table("Unsupported", "Alternative", [(e.advice, e) for e in headers if e.hip == UNSUPPORTED])


def _table(title: str, column: str, rows: list[tuple[str, Entry]]) -> Iterator[str]:
    groups: dict[str, list[Entry]] = defaultdict(list)
    for text, entry in sorted(rows, key=lambda row: row[0]):
        groups[text].append(entry)
    if groups:
        yield f"\n| {title} | {column} |\n|---|---|"
    for text, entries in groups.items():
        escaped = text if text.startswith("`") else re.sub(r"([*<]|(?<!\w)_)", r"\\\1", text)
        yield f"| {_abridge(entries)} | {escaped} |"


def _abridge(entries: list[Entry], limit: int = 12) -> str:
    shown = ", ".join(f"`{entry.cuda}`" for entry in entries[:limit])
    return f"{shown} and {len(entries) - limit} more" if len(entries) > limit else shown
