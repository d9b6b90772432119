"""Cooperative groups and CUB."""

from scope import Level, Scope
from source import Statement
from writer import NUMBERS, Kind, Writer, in_block, in_full_warp

ANY_GROUP = [
    "$see((unsigned)(g.thread_rank() * 128 + g.@(size num_threads)()));",
    "$see(g.shfl($value, $key % g.size()));",
    "$see(g.@(any all)($test) != 0);",
    "$see(cg::reduce(g, $unsigned, cg::@(plus less greater bit_and bit_or bit_xor)<unsigned>()));",
    "$see(cg::reduce(g, $long, cg::@(less greater)<long long>()));",
    "$see(cg::@(inclusive_scan exclusive_scan)(g, @($unsigned $ulong)));",
]
WITHIN_WARP = [
    "$see(g.@(shfl_up shfl_down)($value, @(1 2 3)));",
    "$see(g.ballot($test));",
    "$see(g.shfl(make_uint3($unsigned, b, c), $key % g.size()).@(x y z));",
    "$see(cg::reduce(g, $ulong, [](unsigned long long x, unsigned long long y) { return x * y + x + y; }));",
    "$see(g.match_any($unsigned % 3));",
    "$see(cg::reduce(g, $float, cg::plus<float>()));",
    "$see(cg::inclusive_scan(g, $int, cg::@(less greater)<int>()));",
    "g.sync();\n $see((unsigned)g.size());",
]
# The order of CUB's sums is its own affair, so those of floats are exact.
CUB_OPERANDS = [
    ("unsigned", "$unsigned"),
    ("int", "$int >> 8"),
    ("unsigned long long", "$ulong"),
    ("float", "(float)($int >> 20)"),
    ("double", "(double)$int"),
]
LARGER = """struct $self {
    template <class T> __device__ T operator()(T x, T y) const { return x < y ? y : x; }
    };"""
LESS = """struct $self {
    template <class T> __device__ bool operator()(T x, T y) const { return x < y; }
    };"""


def on_group(w: Writer, scope: Scope, group: str, operations: list[str], key_level: Level) -> Statement:
    """`group` declares g, and opens one brace."""
    operation = w.pick(*operations)
    if w.chance(0.25):
        head = "template <class Group> __device__ void $self(const Group &g, Memory *m, int id, "
        head += "unsigned key, bool test, unsigned &a, unsigned &b, unsigned &c)"
        name = w.define(
            "on_group", f"{head} {{\n {operation}\n }}", key="key", test="test", **w.typed(NUMBERS)
        )
        operation = name + "(g, m, id, $key, $test, a, b, c);"
    return w.statement(
        f"{group}\n {operation}\n }}",
        key=w.uniform(scope, key_level),
        test=w.condition(scope, Level.LANE),
        **w.typed(NUMBERS),
    )


def tile_sizes(w: Writer) -> list[int]:
    return [size for size in (4, 8, 16, 32, 32) if w.threads % size == 0]


def has_tiles(w: Writer, scope: Scope) -> bool:
    return scope.level >= Level.WARP and scope.is_whole and bool(tile_sizes(w))


def tile(w: Writer, scope: Scope) -> Statement:
    size = w.pick(*tile_sizes(w))
    made = f"cg::tiled_partition<{size}>(cg::this_thread_block())"
    if size < 32 and w.threads % 32 == 0 and w.chance(0.3):
        made = f"cg::tiled_partition<{size}>(cg::tiled_partition<32>(cg::this_thread_block()))"
    # Tiles of one warp may take different branches.
    opening = w.pick("{", "{", f"if (({scope.per_warp} >> lane / {size}) & 1) {{")
    group = f"{opening}\n const {w.pick('auto', f'cg::thread_block_tile<{size}>')} g = {made};"
    own = ["$see(g.shfl_xor($value, @(1 2 3)));"]
    own += ["$see((unsigned)(g.meta_group_rank() * 64 + g.meta_group_size()));"] * (not scope.is_queued)
    return on_group(w, scope, group, ANY_GROUP + WITHIN_WARP + own, Level.LANE)


def partition(w: Writer, scope: Scope) -> Statement:
    parent = f"cg::tiled_partition<{w.pick(*tile_sizes(w))}>(cg::this_thread_block())"
    made = w.pick(
        f"cg::binary_partition({parent}, $test)", f"cg::labeled_partition({parent}, (int)($key % 3))"
    )
    return on_group(w, scope, f"{{\n const auto g = {made};", ANY_GROUP + WITHIN_WARP, Level.LANE)


def large_tile(w: Writer, scope: Scope) -> Statement:
    group = "{\n const auto g = cg::tiled_partition<64>(cg::this_thread_block());"
    return on_group(w, scope, group, ANY_GROUP, Level.BLOCK)


def cub_statement(w: Writer, template: str, **arguments: str | int) -> Statement:
    type_name, value = w.pick(*CUB_OPERANDS)
    larger = w.define("Larger", LARGER) + "()"
    less = w.define("Less", LESS) + "()"
    return w.statement(template, T=type_name, value=w.fill(value), larger=larger, less=less, **arguments)


def cub_warp(w: Writer, scope: Scope) -> Statement:
    width = w.pick(32, 32, 32, 16, 8, 4, 7, 20)
    # A warp holds only one logical warp of a width that is no power of two.
    stride = 32 if 32 % width else width
    primitive, use = w.pick(
        ("WarpReduce", "y = P(own).Sum(x);\n if (lane % $stride == 0) $see(y);"),
        ("WarpReduce", "y = P(own).Sum(x, 1 + $key % $width);\n if (lane % $stride == 0) $see(y);"),
        ("WarpReduce", "y = P(own).Reduce(x, $larger);\n if (lane % $stride == 0) $see(y);"),
        (
            "WarpReduce",
            """const int head = lane % $stride == 0 || a % 4 == 0;
            y = P(own).HeadSegmentedSum(x, head);
            if (head) $see(y);""",
        ),
        ("WarpScan", "P(own).@(InclusiveSum ExclusiveSum)(x, y);\n $see(y);"),
        (
            "WarpScan",
            "$T total;\n P(own).@(InclusiveSum ExclusiveSum)(x, y, total);\n $see(y);\n $see(total);",
        ),
        ("WarpScan", "P(own).InclusiveScan(x, y, $larger);\n $see(y);"),
        ("WarpScan", "P(own).ExclusiveScan(x, y, ($T)3, $larger);\n $see(y);"),
        ("WarpScan", "y = P(own).Broadcast(x, $key % $width);\n $see(y);"),
    )
    return cub_statement(
        w,
        f"""{{
        using P = cub::{primitive}<$T{"" if width == 32 and w.chance(0.7) else ", $width"}>;
        __shared__ typename P::TempStorage storage[{w.threads // stride}];
        auto &own = storage[rank / $stride];
        $T x = $value, y;
        {"if (lane < $width) {" if stride != width else "{"}
          {use}
        }}
        __syncwarp();
        }}""",
        width=width,
        stride=stride,
        key=w.uniform(scope, Level.WARP),
    )


def cub_shuffle(w: Writer, scope: Scope) -> Statement:
    width = w.pick(32, 32, 16, 8)
    call = w.pick(
        "ShuffleIndex<$width>(x, $key % $width, 0xffffffff)",
        "ShuffleUp<$width>(x, @(1 2 5), @(0 0 2), 0xffffffff)",
        "ShuffleDown<$width>(x, @(1 2 5), $width - @(1 1 3), 0xffffffff)",
    )
    template = f"{{\n const $T x = $value;\n $see(cub::{call});\n }}"
    return cub_statement(w, template, width=width, key=w.uniform(scope, Level.LANE))


def cub_block(w: Writer, scope: Scope) -> Statement:
    reduce = (
        "BlockReduce<$T, $x, cub::BLOCK_REDUCE_@(WARP_REDUCTIONS RAKING RAKING_COMMUTATIVE_ONLY), $y, $z>"
    )
    scan = "BlockScan<$T, $x, cub::BLOCK_SCAN_@(RAKING RAKING_MEMOIZE WARP_SCANS), $y, $z>"
    if w.shape[1:] == (1, 1) and w.chance(0.5):
        reduce, scan = "BlockReduce<$T, $x>", "BlockScan<$T, $x>"
    primitive, use = w.pick(
        (reduce, "y[0] = P(storage).Sum(@(x x[0]));\n if (rank == 0) $see(y[0]);"),
        (reduce, "y[0] = P(storage).Sum(x[0], 1 + $key % $threads);\n if (rank == 0) $see(y[0]);"),
        (reduce, "y[0] = P(storage).Reduce(x[0], $larger);\n if (rank == 0) $see(y[0]);"),
        (scan, "P(storage).@(InclusiveSum ExclusiveSum)(x, y);\n $see(y[1]);"),
        (scan, "P(storage).@(InclusiveSum ExclusiveSum)(x[0], y[0], y[1]);\n $see(y[0]);\n $see(y[1]);"),
        (scan, "P(storage).InclusiveScan(x[0], y[0], $larger);\n $see(y[0]);"),
        (
            "BlockExchange<$T, $x, 2, false, $y, $z>",
            "P(storage).@(BlockedToStriped StripedToBlocked)(x, y);\n $see(y[0]);\n $see(y[1]);",
        ),
        (
            "BlockDiscontinuity<$T, $x, $y, $z>",
            "int flags[2];\n P(storage).@(FlagHeads FlagTails)(flags, x, $less);\n"
            "$see(flags[0] * 2 + flags[1]);",
        ),
        (
            "BlockLoad<unsigned, $x, 2, cub::BLOCK_LOAD_$layout, $y, $z>",
            "unsigned got[2];\n P(storage).Load(m->words, got, $key % (2 * $threads), 7u);\n"
            "$see(got[@(0 1)]);",
        ),
        (
            "BlockRadixSort<unsigned, $x, 2, cub::NullType, 4, true, cub::BLOCK_SCAN_WARP_SCANS, "
            "cudaSharedMemBankSizeFourByte, $y, $z>",
            "unsigned keys[2] = {a, b};\n P(storage).@(Sort SortDescending)(keys, 3, 9);\n"
            "$see(keys[@(0 1)]);",
        ),
    )
    x, y, z = w.shape
    return cub_statement(
        w,
        f"""{{
        using P = cub::{primitive};
        __shared__ typename P::TempStorage storage;
        $T x[2] = {{$value, ($T)(b >> 24)}}, y[2];
        {use}
        __syncthreads();
        }}""",
        x=x,
        y=y,
        z=z,
        threads=w.threads,
        layout=w.pick("DIRECT", "STRIPED", "TRANSPOSE", *["WARP_TRANSPOSE"] * (w.threads % 32 == 0)),
        key=w.uniform(scope, Level.BLOCK),
    )


GROUP_KINDS = [
    Kind(5, tile, has_tiles),
    Kind(2, partition, has_tiles),
    Kind(1, large_tile, lambda w, scope: in_block(w, scope) and w.threads % 64 == 0),
]
CUB_KINDS = [
    Kind(25, cub_warp, in_full_warp),
    Kind(5, cub_shuffle, in_full_warp),
    Kind(20, cub_block, in_block),
]
