"""check_table.py TABLE [GPU...]: compares rows of Gpus.def with what Clang 22 does for each target."""

import re
import subprocess
import sys
from pathlib import Path

COLUMNS = ["lanes", "KiB", "images", "FP8", "matrix", "xnack", "sramecc"]
DROPPED = {"gfx940", "gfx941"}
# The first builtin that a target has gives its set. Clang offers every MFMA builtin from gfx908 on, so two
# sets are told by atomics of the same generation.
MATRIX_SETS = {
    "Wmma1250": "wmma_f32_16x16x32_f16",
    "Wmma12": "wmma_f32_16x16x16_f16_w32_gfx12",
    "Wmma11": "wmma_f32_16x16x16_f16_w32",
    "Mfma950": "mfma_f32_16x16x32_f16",
    "Mfma942": "flat_atomic_fadd_f32",
    "Mfma90a": "global_atomic_fadd_f64",
    "Mfma908": "mfma_f32_16x16x16f16",
}
PROBE = "".join(
    f"#if __has_builtin(__builtin_amdgcn_{builtin})\nint has_{name};\n#endif\n"
    for name, builtin in {**MATRIX_SETS, "fp8": "cvt_f32_fp8"}.items()
)
KERNEL = """
__attribute__((global)) void kernel(int index) {
  __attribute__((shared)) char too_much[1 << 20];
  *(volatile __attribute__((address_space(3))) char *)&too_much[index] = 0;
}
extern "C" __attribute__((device, used)) int lanes() { return __builtin_amdgcn_wavefrontsize(); }
"""


def clang(target, source, *flags):
    command = [
        "clang++-22",
        "-xhip",
        "-nogpuinc",
        "-nogpulib",
        "--cuda-device-only",
        f"--offload-arch={target}",
    ]
    return subprocess.run([*command, *flags, "-", "-o-"], input=source, capture_output=True, text=True)


def ask_llvm(name):
    text = clang(name, PROBE, "-E", "-dD").stdout
    code = clang(name, KERNEL, "-S", "-emit-llvm", "-O1").stdout
    limit = re.search(r"exceeds limit \((\d+)\)", clang(name, KERNEL, "-S", "-O1").stderr)[1]
    # LLVM has no word for the format. CDNA 3 is the only one with the older.
    has_fp8 = "int has_fp8;" in text
    return [
        re.search(r"ret i32 (\d+)", code)[1],
        str(int(limit) // 1024),
        str(int("#define __HIP_NO_IMAGE_SUPPORT " not in text)),
        "None" if not has_fp8 else "Fnuz" if name == "gfx942" else "Ocp",
        next((kind for kind in MATRIX_SETS if f"int has_{kind};" in text), "None"),
        *(str(int(clang(f"{name}:{mode}+", "", "-E").returncode == 0)) for mode in ("xnack", "sramecc")),
    ]


rows = {
    name: rest.replace(",", " ").split()
    for name, rest in re.findall(r'^GPU\("([\w-]+)",(.*), +"', Path(sys.argv[1]).read_text(), re.MULTILINE)
}
query = ["clang-22", "--target=amdgcn-amd-amdhsa", "-nogpulib", "--print-supported-cpus"]
listed = subprocess.check_output(query, stderr=subprocess.STDOUT, text=True)
faults = [
    f"{name} is missing" for name in re.findall(r"^\t(gfx[\w-]+)$", listed, re.MULTILINE) if name not in rows
]
assert "gfx942" in listed
for name in sys.argv[2:] or sorted(rows.keys() - DROPPED):
    faults += [
        f"{name}: {column} is {ours}, and LLVM says {theirs}"
        for column, ours, theirs in zip(COLUMNS, rows[name], ask_llvm(name), strict=True)
        if ours != theirs
    ]
print(*faults, sep="\n")
sys.exit(bool(faults))
