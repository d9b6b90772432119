"""Builds row_argmax when this module is first imported, with no setup.py."""

from pathlib import Path

from torch.utils.cpp_extension import load

sources = Path(__file__).parent / "csrc"
extension = load(
    name="row_argmax",
    sources=[str(sources / "binding.cpp"), str(sources / "row_argmax.cu")],
    extra_cuda_cflags=["--expt-relaxed-constexpr", "-gencode arch=compute_80,code=sm_80"],
)
