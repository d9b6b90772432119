"""Makes each program of kernels/ a test: run on two simulated GPUs, compiled for NVIDIA."""

import shlex
import sys
from pathlib import Path

here = Path(__file__).parent
sys.path.append(str(here))
from corpus import Corpus  # noqa: E402

verify = 'hipshift verify "%s" --amd-device simulator --compile-skipped --timeout 300 -j1'
cached = shlex.quote(str(here.parent / "tools/cached"))
verify += f" --cuda-path {cached} --amd-compiler {cached}/bin/amdcc"
if "nvidia-gpu" not in config.available_features:
    verify += " --cuda-arch sm_90"

commands = {
    "hip": [f"{verify} --runs nvidia,amd --arch gfx942,gfx1100"],
    "portable": [
        'rm -rf "%t"',
        # An added #include moves the line numbers that assert puts into device code.
        f'{verify} --style portable --runs original,nvidia,amd --arch gfx942 -DNDEBUG --keep --work-dir "%t"',
        'same-code "%t"',
        'rm -rf "%t"',
    ],
}
# lit's -Dstyle=portable selects one. An ordinary run tries portable style on a sample.
styles = lit_config.params.get("style", "hip,portable" if "full" in lit_config.params else "hip").split(",")
is_ordinary = "style" not in lit_config.params and "full" not in lit_config.params

lines = (here / "expected-failures.txt").read_text().splitlines()

config.name = "kernels"
config.test_format = Corpus(
    [command for style in styles for command in commands[style]],
    commands["portable"] if is_ordinary else [],
    [line.partition("#")[0].strip() for line in lines],
)
config.test_source_root = str(here.parent.parent / "kernels")
config.test_exec_root = str(Path(config.build_dir) / "test/Kernels")
