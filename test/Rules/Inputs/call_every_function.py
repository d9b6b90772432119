"""Writes a program that calls every device function of CUDA's headers.

    nvcc -E ... | call_every_function.py > calls.cu

Each overload gets one line, which compiles only if the call gives the type that
CUDA declares.
"""

import re
import sys
from collections.abc import Iterator

# The public headers of scalar functions. Their .hpp files hold only internals.
HEADERS = re.compile(
    r"/(device_(atomic_|double_)?functions|math_functions|sm_\d+_\w+|cuda_(fp16|bf16|fp8))\.h$"
)
# What the toolkit declares there for its own use.
INTERNAL = re.compile(r"__(\w+Atomic\w+|nv_\w+_impl|cuda\w+|\w+_helper|Pow_int)$")
ATTRIBUTE = re.compile(r"__attribute__\s*\(\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)\)")
SPECIFIER = re.compile(r'\b(extern( "C(\+\+)?")?|static|inline|__inline__|constexpr)(?!\w)')
PROTOTYPE = re.compile(r"\s*([\w\s*]+?[\s*])(\w+)\s*\(([^()]*)\)\s*(noexcept.*|throw.*)?$")

PREAMBLE = """\
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <type_traits>

// A truth value may be a bool or an int, and a 64-bit integer either long type.
template <class T> struct Kind { using type = T; };
template <> struct Kind<bool> { using type = int; };
template <> struct Kind<long> { using type = long long; };
template <> struct Kind<unsigned long> { using type = unsigned long long; };
template <class Declared, class Actual> __device__ void keep(Declared *out, Actual result) {
  static_assert(std::is_same<typename Kind<Declared>::type, typename Kind<Actual>::type>::value);
  *out = result;
}
"""


def public_text(preprocessed: str) -> str:
    kept, wanted = [], False
    for line in preprocessed.splitlines():
        if marker := re.match(r'# \d+ "(.*)"', line):
            wanted = bool(HEADERS.search(marker[1]))
        elif wanted and not line.startswith("#"):
            kept.append(line)
    return " ".join(kept)


def prototypes(text: str) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Yields the result type, name and parameter types of each device function."""
    for statement in re.split(r"[;{}]", re.sub(r'"(?!C)[^"]{9,}"', '""', text.replace('"C"', ""))):
        if "((device))" not in statement or "long double" in statement:
            continue
        found = PROTOTYPE.match(SPECIFIER.sub("", ATTRIBUTE.sub("", statement)))
        if (
            not found
            or found[1].strip() in ("", "explicit")
            or "operator" in found[0]
            or INTERNAL.match(found[2])
        ):
            continue
        parameters = [p.split("=")[0].strip() for p in found[3].split(",")]
        types = (re.sub(r"(?<=[\s*])(?!int$|long$)\w+$", "", p).strip() for p in parameters)
        yield found[1].strip(), found[2], tuple(t for t in types if t not in ("", "void"))


def main() -> None:
    functions = {
        (name, tuple(re.sub(r"\bconst\b\s*(?!.*\*)|\benum ", "", t).strip() for t in types)): result
        for result, name, types in prototypes(public_text(sys.stdin.read()))
    }
    print(PREAMBLE)
    for number, ((name, types), result) in enumerate(functions.items()):
        parameters = [f"{t} a{i}" for i, t in enumerate(types)]
        call = f"{name}({', '.join(f'a{i}' for i in range(len(types)))})"
        if result != "void":
            parameters.append(f"{result} *out")
            call = f"keep(out, {call})"
        print(f"__device__ void call{number}({', '.join(parameters)}) {{ {call}; }}")


if __name__ == "__main__":
    main()
