#!/usr/bin/env python3
"""Packs an installed tree as a Python wheel, whose `hipshift` command starts the program in it.

wheels.py PREFIX VERSION OUTPUT-FOLDER
"""

import base64
import csv
import hashlib
import io
import stat
import sys
import zipfile
from pathlib import Path

from components import LICENSES, license_expression
from symbols import GLIBC

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TAG = f"py3-none-manylinux_{GLIBC[0]}_{GLIBC[1]}_x86_64"


class Wheel:
    """An archive that keeps the list of its files."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.rows: list[tuple[str, str, str]] = []

    def add(self, name: str, content: bytes, is_executable: bool = False) -> None:
        entry = zipfile.ZipInfo(name)  # With no date, so that the wheel is reproducible.
        entry.external_attr = (stat.S_IFREG | (0o755 if is_executable else 0o644)) << 16
        self.archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        self.rows.append((name, f"sha256={digest}", str(len(content))))

    def add_record(self, name: str) -> None:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([*self.rows, (name, "", "")])
        self.add(name, text.getvalue().encode())


def files_below(folder: Path) -> dict[str, Path]:
    return {str(path.relative_to(folder)): path for path in sorted(folder.rglob("*")) if path.is_file()}


def headers(*fields: str) -> bytes:
    return "".join(f"{field}\n" for field in fields).encode()


def write_wheel(prefix: Path, version: str, output: Path) -> Path:
    if link := next((path for path in prefix.rglob("*") if path.is_symlink()), None):
        sys.exit(f"{link}: a wheel cannot hold a symbolic link")
    licenses = {"LICENSE": ROOT / "LICENSE"} | files_below(prefix / LICENSES)
    metadata = headers(
        "Metadata-Version: 2.4",
        "Name: hipshift",
        f"Version: {version}",
        "Summary: CUDA-to-HIP translator that keeps results the same",
        "Requires-Python: >=3.6",
        f"License-Expression: {license_expression()}",
        *(f"License-File: {name}" for name in licenses),
        "Description-Content-Type: text/markdown",
        "",
    )
    info = f"hipshift-{version}.dist-info"
    path = output / f"hipshift-{version}-{TAG}.whl"
    with zipfile.ZipFile(path, "w") as archive:
        wheel = Wheel(archive)
        wheel.add("hipshift/__init__.py", (HERE / "launcher.py").read_bytes())
        wheel.add("hipshift/__main__.py", b"from hipshift import main\n\nmain()\n")
        for name, file in files_below(prefix).items():
            wheel.add(f"hipshift/prefix/{name}", file.read_bytes(), bool(file.stat().st_mode & stat.S_IXUSR))
        for name, file in licenses.items():
            wheel.add(f"{info}/licenses/{name}", file.read_bytes())
        wheel.add(f"{info}/METADATA", metadata + (ROOT / "README.md").read_bytes())
        wheel.add(
            f"{info}/WHEEL",
            headers("Wheel-Version: 1.0", "Generator: hipshift", "Root-Is-Purelib: false", f"Tag: {TAG}"),
        )
        wheel.add(f"{info}/entry_points.txt", headers("[console_scripts]", "hipshift = hipshift:main"))
        wheel.add_record(f"{info}/RECORD")
    return path


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    print(write_wheel(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])))
