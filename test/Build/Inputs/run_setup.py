"""Runs a setup.py without PyTorch, and prints its flags for nvcc: run_setup.py FILE HIP_VERSION."""

import runpy
import sys
from unittest.mock import MagicMock

torch = MagicMock()
torch.version.hip = sys.argv[2] or None
extension = torch.utils.cpp_extension
sys.modules.update({"setuptools": MagicMock(), "torch": torch, "torch.utils.cpp_extension": extension})
runpy.run_path(sys.argv[1])
print(*extension.CUDAExtension.call_args.kwargs["extra_compile_args"]["nvcc"])
