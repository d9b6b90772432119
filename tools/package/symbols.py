#!/usr/bin/env python3
"""Checks that programs and libraries load on every Linux with glibc 2.28.

    symbols.py FOLDER

Each ELF file below FOLDER may need only the others, and the system libraries and symbol versions
that manylinux_2_28 promises. Its run path must not name a folder of the machine that built it.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

GLIBC = (2, 28)
NEWEST_VERSIONS = {"GLIBC": GLIBC, "GCC": (7, 0, 0)}
SYSTEM_LIBRARIES = {
    "ld-linux-x86-64.so.2",
    "libc.so.6",
    "libdl.so.2",
    "libgcc_s.so.1",
    "libm.so.6",
    "libpthread.so.0",
    "librt.so.1",
}


def elf_files(folder: Path) -> list[Path]:
    def is_elf(path: Path) -> bool:
        with path.open("rb") as file:
            return file.read(4) == b"\x7fELF"

    return sorted(path for path in folder.rglob("*") if path.is_file() and is_elf(path))


def is_promised(version: str) -> bool:
    """Versions with no number, such as GLIBC_PRIVATE and GLIBC_ABI_DT_RELR, are not."""
    parts = re.fullmatch(r"([A-Z]+)_(\d+(?:\.\d+)*)", version)
    if not parts or parts[1] not in NEWEST_VERSIONS:
        return False
    return tuple(map(int, parts[2].split("."))) <= NEWEST_VERSIONS[parts[1]]


def faults_of(file: Path, shipped: set[Path]) -> Iterator[str]:
    listing = subprocess.check_output(
        ["readelf", "--wide", "--dynamic", "--version-info", "--dyn-syms", file],
        text=True,
        env=os.environ | {"LC_ALL": "C"},
    )
    folders = []
    for run_path in re.findall(r"\((?:RPATH|RUNPATH)\).*?\[(.*)\]", listing):
        for entry in run_path.split(":"):
            if entry.partition("/")[0] == "$ORIGIN":
                folders.append(Path(entry.replace("$ORIGIN", str(file.parent), 1)))
            else:
                yield f"has '{entry}' on its run path"

    for library in re.findall(r"\(NEEDED\).*\[(.*)\]", listing):
        is_shipped = any((folder / library).resolve() in shipped for folder in folders)
        if library not in SYSTEM_LIBRARIES and not is_shipped:
            yield f"needs {library}, which is neither the system's nor on its run path"

    for library, versions in re.findall(r"File: (\S+) .*((?:\n.* Name: .*)+)", listing):
        for version in re.findall(r"Name: (\S+)", versions):
            if library in SYSTEM_LIBRARIES and not is_promised(version):
                symbols = re.findall(rf"(\S+)@{re.escape(version)} ", listing)
                yield f"needs {version} of {library}" + (f", for {', '.join(symbols)}" if symbols else "")


def check(folder: Path) -> None:
    """Exits if there is a fault."""
    files = elf_files(folder)
    if not files:
        sys.exit(f"{folder}: holds no program or library")
    shipped = {file.resolve() for file in files}
    if faults := [f"{file}: {fault}" for file in files for fault in faults_of(file, shipped)]:
        sys.exit("\n".join(faults))
    print(f"{len(files)} programs and libraries need no more than glibc {GLIBC[0]}.{GLIBC[1]}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    check(Path(sys.argv[1]))
