"""Statements that compute in one thread: scalars, vectors, and one type's bytes read as another."""

from scope import Scope
from source import Statement
from writer import OPERATIONS, Kind, Writer

# Each vector, with the type of its components and their number.
VECTORS = [
    ("float2", "$float", 2),
    ("float3", "$float", 3),
    ("float4", "$float", 4),
    ("int2", "$int", 2),
    ("int4", "$int", 4),
    ("uint3", "$unsigned", 3),
    ("uint4", "$unsigned", 4),
    ("double2", "$double", 2),
    ("short2", "(short)$int", 2),
    ("uchar4", "(unsigned char)$unsigned", 4),
]
PUNS = [
    "unsigned x = $unsigned;\n $see(*(@(float __half2 __nv_bfloat162) *)&x);",
    "float x = m->floats[$index];\n *reinterpret_cast<unsigned *>(&x) ^= 0x80000000u;\n $see(x);",
    "union { double d; uint2 v; } x;\n x.d = m->doubles[$index];\n $see(x.v.@(x y));",
    "const float4 v = reinterpret_cast<const float4 *>(m->floats)[a >> 26];\n $see(v.@(x y z w));",
    "const uint4 v = ((const uint4 *)m->halves)[b >> 27];\n $see(((const __half2 *)&v)[c >> 30]);",
    "const int2 v = __ldg((const int2 *)m->words + (a >> 25));\n $see(v.@(x y));",
]
ASSIGNMENTS = [
    "float whole;\n $see(modff($float, &whole));\n $see(whole);",
    "int exponent;\n $see(frexp(@($float $double), &exponent));\n $see(exponent);",
    "@(__half __nv_bfloat16) x;\n x = @($float $double $int $unsigned $long $ulong);\n $see(x);",
    "@(int unsigned float double) x = @($half $bfloat $float $double);\n $see(x);",
    "__half x = $half;\n x @(+= -=) $half;\n $see(x);",
    "__nv_bfloat162 x = $bfloat2;\n x @(+= -=) $bfloat2;\n $see(x.@(x y));",
    "__half2 x = $half2;\n x.@(x y) = $half;\n $see(x);",
    "@(int unsigned) x = a >> 20;\n x @(+= *=) $float;\n $see(x);",
]


def scalar(w: Writer, scope: Scope) -> Statement:
    return w.statement("$see($value);", value=w.fill(w.pick(*OPERATIONS)[1], 0.3))


def assignment(w: Writer, scope: Scope) -> Statement:
    return w.statement(f"{{\n {w.pick(*PUNS, *ASSIGNMENTS)}\n }}")


def conversion(w: Writer, scope: Scope) -> Statement:
    name = w.define(
        "convert", "template <class To, class From> __device__ To $self(From x) { return (To)x; }"
    )
    source = w.pick("$float", "$double", "$int", "$ulong", "$half", "$bfloat")
    targets = "int unsigned float" + ("" if source in ("$half", "$bfloat") else " __half __nv_bfloat16")
    return w.statement(f"$see({name}<@({targets})>({source}));")


def vector(w: Writer, scope: Scope) -> Statement:
    name, component, size = w.pick(*VECTORS)
    whole, some = (", ".join([component] * count) for count in (size, w.rng.randint(1, size)))
    declaration = w.pick(
        f"{name} v = make_{name}({whole});",
        f"{name} v = {{{some}}};",
        f"{name} v{{{some}}};",
        f"auto v = {name}{{{some}}};",
        f"{name} v = {{}};\n v.y = {component};",
    )
    uses = "\n".join(f"$see(v.{member});" for member in w.rng.sample("xyzw"[:size], 2))
    return w.statement(f"{{\n {declaration}\n {uses}\n }}")


def vector_operator(w: Writer, scope: Scope) -> Statement:
    """HIP has these operators too, with another meaning."""
    symbol = w.pick("+", "-", "*")
    result = w.pick(f"l.x {symbol} r.y, l.y ^ r.x", f"l.x {symbol} r.x, l.y {symbol} r.y")
    operator = f"__device__ uint2 operator{symbol}(uint2 l, uint2 r) {{ return make_uint2({result}); }}"
    space = w.define("vectors", f"namespace $self {{\n {operator}\n }}")
    operands = "const uint2 l = make_uint2($unsigned, $unsigned), r = make_uint2($unsigned, b);"
    return w.statement(f"{{\n using namespace {space};\n {operands}\n $see((l {symbol} r).@(x y));\n }}")


KINDS = [
    Kind(22, scalar),
    Kind(3, assignment),
    Kind(1.5, conversion),
    Kind(2, vector),
    Kind(0.5, vector_operator),
]
