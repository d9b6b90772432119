"""Makes each program of kernels/ a test: run on two simulated GPUs, compiled for NVIDIA."""

import sys
from pathlib import Path

here = Path(__file__).parent
sys.path.append(str(here))
from corpus import Corpus  # noqa: E402

command = (
    'hipshift verify "%s" --runs nvidia,amd --arch gfx942,gfx1100 --amd-device simulator'
    " --compile-skipped --timeout 300 -j1"
)
if "nvidia-gpu" not in config.available_features:
    command += " --cuda-arch sm_90"
lines = (here / "expected-failures.txt").read_text().splitlines()

config.name = "kernels"
config.test_format = Corpus(command, [line.partition("#")[0].strip() for line in lines])
config.test_source_root = str(here.parent.parent / "kernels")
config.test_exec_root = str(Path(config.build_dir) / "test/Kernels")
