"""Other people's work inside the download, and its licences."""

import json
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

LICENSES = Path("share/doc/hipshift/licenses")


@dataclass(frozen=True)
class Component:
    name: str
    what: str
    spdx: str
    # Each is `package:NAME`, the texts that come with a conda package, or `conda:PATH`.
    texts: tuple[str, ...]


APACHE = "Apache-2.0 WITH LLVM-exception"
GLIBC = "conda:x86_64-conda-linux-gnu/sysroot/usr/share/licenses/glibc"
GPL_3 = "package:ld_impl_linux-64"  # GCC's packages hold only the exception to it.
COMPONENTS = [
    Component("llvm", "LLVM, linked in", APACHE, ("package:llvmdev",)),
    Component("clang", "Clang, linked in", APACHE, ("package:clangdev",)),
    Component("libcxx", "libc++'s headers, precompiled", APACHE, ("package:libcxx-headers",)),
    Component(
        "glibc",
        "glibc's headers, precompiled",
        "LGPL-2.1-or-later",
        (f"{GLIBC}/COPYING.LIB", f"{GLIBC}/LICENSES"),
    ),
    Component(
        "linux", "Linux's headers, precompiled", "GPL-2.0-only WITH Linux-syscall-note", (f"{GLIBC}/COPYING",)
    ),
    Component(
        "gcc",
        "libstdc++, linked in, and libgfortran.so.5",
        "GPL-3.0-or-later WITH GCC-exception-3.1",
        ("conda:share/licenses/gcc-libs/RUNTIME.LIBRARY.EXCEPTION", GPL_3),
    ),
    Component("quadmath", "GCC's libquadmath.so.0", "LGPL-2.1-or-later", (f"{GLIBC}/COPYING.LIB",)),
    Component("zlib", "zlib, linked in", "Zlib", ("package:zlib",)),
    Component("zstd", "Zstandard, linked in", "BSD-3-Clause", ("package:zstd-static",)),
    Component("openblas", "OpenBLAS and LAPACK: libopenblas.so.0", "BSD-3-Clause", ("package:libopenblas",)),
    Component("eigen", "Eigen, compiled in", "MPL-2.0", ("package:eigen",)),
    Component("boost", "Boost's Sobol table, compiled in", "BSL-1.0", ("package:libboost-headers",)),
]


def license_expression() -> str:
    return " AND ".join(dict.fromkeys(["MIT", *(component.spdx for component in COMPONENTS)]))


def locate(text: str, conda: Path) -> Path:
    kind, _, name = text.partition(":")
    if kind != "package":
        return conda / name
    (record,) = (conda / "conda-meta").glob(f"{name}-[0-9]*.json")
    return Path(json.loads(record.read_text())["extracted_package_dir"], "info/licenses")


def copy_licenses(prefix: Path, conda: Path) -> None:
    for component in COMPONENTS:
        folder = prefix / LICENSES / component.name
        folder.mkdir(parents=True)
        for text in component.texts:
            source = locate(text, conda)
            if source.is_dir():
                shutil.copytree(source, folder, dirs_exist_ok=True)
            elif source.exists():
                shutil.copy(source, folder)
            else:
                sys.exit(f"{source}, the licence of {component.name}, is gone; remove {conda} and run again")
    index = "".join(f"{each.name:10}{each.spdx:42}{each.what}\n" for each in COMPONENTS)
    (prefix / LICENSES / "INDEX").write_text(index)
