#!/usr/bin/env python3
"""Makes the tarball, the wheel and the conda package of a standalone build. `tools/dev package` runs it."""

import argparse
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import symbols
from components import copy_licenses, license_expression
from wheels import write_wheel

HERE = Path(__file__).resolve().parent
# The simulator's hipBLAS and hipSOLVER load the first, which needs the others.
OPENBLAS = ["libopenblas.so.0", "libgfortran.so.5", "libquadmath.so.0"]


def run(*command: str | Path, **variables: str) -> None:
    if subprocess.run(command, env=os.environ | variables).returncode:
        sys.exit(f"{command[0]} failed")


def lay_out(build: Path, prefix: Path, conda: Path) -> None:
    run("cmake", "--install", build, "--strip", "--prefix", prefix)
    (prefix / "lib/hipshift").mkdir()
    for name in OPENBLAS:
        shutil.copy(conda / "lib" / name, prefix / "lib/hipshift")
    copy_licenses(prefix, conda)


def write_tarball(prefix: Path, output: Path) -> Path:
    path = output / f"{prefix.name}.tar.gz"
    reproducibly = [
        "--sort=name",
        "--owner=0",
        "--group=0",
        "--mode=u=rwX,go=rX",
        "--mtime=2000-01-01 00:00Z",
    ]
    run("tar", *reproducibly, "-C", prefix.parent, "-czf", path, prefix.name)
    return path


def write_conda_package(tarball: Path, version: str, scratch: Path) -> None:
    options = ["--quiet", "--channel=conda-forge", "--package-format=conda:9", f"--output-dir={scratch}"]
    run(
        *["rattler-build", "build", f"--recipe={HERE / 'conda'}", *options],
        HIPSHIFT_TARBALL=str(tarball),
        HIPSHIFT_VERSION=version,
        HIPSHIFT_LICENSE=license_expression(),
    )
    (package,) = scratch.glob("linux-64/*.conda")
    shutil.move(package, tarball.parent)


def write_checksums(output: Path) -> None:
    lines = [
        f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in sorted(output.iterdir())
    ]
    (output / "SHA256SUMS").write_text("".join(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--conda", type=Path, required=True, help="the prefix of the build's toolchain")
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    version = re.findall(r"CMAKE_PROJECT_VERSION:STATIC=(.+)", (build / "CMakeCache.txt").read_text())[0]

    output = HERE.parent.parent / "build/dist"
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch, f"hipshift-{version}-linux-x86_64")
        lay_out(build, prefix, arguments.conda)
        symbols.check(prefix)
        tarball = write_tarball(prefix, output)
        write_wheel(prefix, version, output)
        write_conda_package(tarball, version, Path(scratch, "conda"))
    write_checksums(output)
    for file in sorted(output.iterdir()):
        print(f"{file.stat().st_size / 1e6:4.0f} MB  {os.path.relpath(file)}")


if __name__ == "__main__":
    main()
