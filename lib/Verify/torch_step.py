"""Runs PyTorch's hipify as CUDAExtension does, and prints the files and flags to compile with, as JSON.

Arguments: the project's folder, then its sources and -I folders.
"""

import contextlib
import importlib
import json
import sys
import sysconfig
from pathlib import Path


def name_origin(origin: Path, made: Path) -> None:
    """hipify puts a line or two before the text, which would shift each error."""
    old, new = origin.read_bytes().splitlines(), made.read_bytes().splitlines()
    added = 1 + (new[1:2] == [b'#include "hip/hip_runtime.h"'] and len(new) > len(old) + 1)
    new.insert(added, b"#line 1 " + json.dumps(str(origin), ensure_ascii=False).encode())
    made.write_bytes(b"\n".join(new) + b"\n")


def main() -> None:
    project, *words = sys.argv[1:]
    torch = importlib.import_module("torch")
    if not torch.version.hip:
        sys.exit("its PyTorch is not for ROCm")
    with contextlib.redirect_stdout(sys.stderr):
        results = importlib.import_module("torch.utils.hipify.hipify_python").hipify(
            project_directory=project,
            output_directory=project,
            header_include_dirs=[word[2:] for word in words if word.startswith("-I")],
            includes=[f"{project}/*"],
            extra_files=[word for word in words if not word.startswith("-I")],
            is_pytorch_extension=True,
            hipify_extra_files_only=True,
        )
        folders = importlib.import_module("torch.utils.cpp_extension").include_paths()
    paths = {name: result.hipified_path for name, result in results.items()}
    files = {name: path for name, path in paths.items() if path not in (None, name)}
    for origin, made in files.items():
        name_origin(Path(origin), Path(made))
    flags = [f"-isystem{folder}" for folder in [*folders, sysconfig.get_path("include")]]
    print(json.dumps({"files": files, "flags": flags}))


main()
