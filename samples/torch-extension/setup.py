"""Builds row_argmax, which finds the largest element in each row of a matrix."""

from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

setup(
    name="row_argmax",
    ext_modules=[
        CUDAExtension(
            name="row_argmax",
            sources=["csrc/binding.cpp", "csrc/row_argmax.cu"],
            extra_compile_args={
                "cxx": ["-O3"],
                "nvcc": [
                    "-O3",
                    "--expt-relaxed-constexpr",
                    "-lineinfo",
                    "-gencode=arch=compute_80,code=sm_80",
                ],
            },
        )
    ],
    cmdclass={"build_ext": BuildExtension},
)
