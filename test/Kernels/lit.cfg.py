"""Makes each program of kernels/ a test: run on two simulated GPUs, compiled for NVIDIA."""

import shlex
import sys
from pathlib import Path

here = Path(__file__).parent
sys.path.append(str(here))
from corpus import Corpus  # noqa: E402

plain = 'hipshift verify "%s" --amd-device simulator --timeout 300 -j1'
cached = shlex.quote(str(here.parent / "tools/cached"))
verify = f"{plain} --compile-skipped --cuda-path {cached} --amd-compiler {cached}/bin/amdcc"
if "nvidia-gpu" not in config.available_features:
    verify += " --cuda-arch sm_90"

commands = {
    "hip": [f"{verify} --runs nvidia,amd --arch gfx942,gfx1100"],
    # The newer ROCm and GPUs, and the simulator's loops from the first launch on.
    "newest": [f"env HIPSHIFT_SIM_OPTIMIZE=always {plain} --runs amd --rocm 7.2 --arch gfx950,gfx1201"],
    "portable": [
        'rm -rf "%t"',
        # An added #include moves the line numbers that assert puts into device code.
        f'{verify} --style portable --runs original,nvidia,amd --arch gfx942 -DNDEBUG --keep --work-dir "%t"',
        'same-code "%t"',
        'rm -rf "%t"',
    ],
}
# lit's -Dstyle=portable selects one. An ordinary run tries all but the first on a sample.
styles = lit_config.params.get("style", ",".join(commands) if "full" in lit_config.params else "hip").split(
    ","
)
is_ordinary = "style" not in lit_config.params and "full" not in lit_config.params

lines = (here / "expected-failures.txt").read_text().splitlines()

config.name = "kernels"
config.test_format = Corpus(
    [command for style in styles for command in commands[style]],
    commands["newest"] + commands["portable"] if is_ordinary else [],
    [line.partition("#")[0].strip() for line in lines],
)
config.test_source_root = str(here.parent.parent / "kernels")
config.test_exec_root = str(Path(config.build_dir) / "test/Kernels")
