"""Shuffles, votes, reductions and barriers."""

from scope import Level, Scope
from source import Statement
from writer import NUMBERS, Kind, Writer, in_block, in_full_warp, in_warp

# Sums of these neither overflow nor depend on anything but their order.
SUMMABLE = "unsigned", "ulong", "float", "double", "half", "half2", "bfloat"
# The lane that each shuffle reads, for the operand k and the width n.
SOURCES = {
    "__shfl_sync": "lane / n * n + (k & (n - 1))",
    "__shfl_up_sync": "lane % n >= (k & 31) ? lane - (k & 31) : lane",
    "__shfl_down_sync": "lane % n + (k & 31) < n ? lane + (k & 31) : lane",
    "__shfl_xor_sync": "(lane ^ (k & 31)) / n <= lane / n ? lane ^ (k & 31) : lane",
}


def mask_of(w: Writer, scope: Scope) -> str:
    if scope.is_full and w.chance(0.3):
        return w.pick("~0u", "-1", "0xFFFFFFFFU", w.verbatim("FULL", "#define $self 0xffffffffu"))
    return scope.mask


def shuffle(w: Writer, scope: Scope) -> Statement:
    name = w.pick(*SOURCES)
    level = w.pick(Level.LANE, Level.WARP)
    operand = w.fill(w.pick("@(0 1 2 3 5 8 16 17 31)", f"{w.uniform(scope, level)} % @(4 32 32 70)"))
    width = w.pick("", "", "", "32", "warpSize", "16", "8", "4", "2", f"4 << {scope.per_warp} % 4")
    call = f"{name}($mask, $value, $k{', $n' if width else ''})"
    # What a lane reads from outside the mask is undefined, and is not used.
    guarded = f"""{{
        const $T got = {call};
        const int k = $k, n = $n, source = {SOURCES[name]};
        if ($members >> source & 1) $see(got);
        }}"""
    return w.statement(
        f"$see({call});" if scope.is_full else guarded,
        mask=mask_of(w, scope),
        members=scope.members,
        k=operand,
        n=width or 32,
        **w.typed(),
    )


def broadcast(w: Writer, scope: Scope) -> Statement:
    source = w.pick(scope.leader, f"31 - __clz({scope.members})")
    template = w.pick(
        "$see(__shfl_sync($mask, $value, $source));",
        "$see(__shfl_sync($mask, (@(short uint8_t bool size_t))$int, $source));",
        "{\n $T x;\n if (lane == $source) x = $value;\n $see(__shfl_sync($mask, x, $source));\n }",
    )
    return w.statement(template, mask=mask_of(w, scope), source=source, **w.typed())


def vote(w: Writer, scope: Scope) -> Statement:
    template = w.pick(
        "$see(@(__ballot_sync __any_sync __all_sync __uni_sync)($mask, $test));",
        "$see(@(__ballot_sync __any_sync __all_sync)($mask, $unsigned & @(1 6 0xff00)));",
        "$see(@(__popc __ffs __clz __brev)(__ballot_sync($mask, $test)));",
        "$see(__popc(__ballot_sync($mask, $test) & ((1u << lane) - 1)));",
        "$see(__ballot_sync($mask, $test) == $members);",
        "$see(__match_any_sync($mask, $value));",
        "$see(__match_any_sync($mask, $key % 5));",
        "{\n int same;\n $see(__match_all_sync($mask, $key % 3, &same));\n $see(same != 0);\n }",
        "$see(@(__reduce_add_sync __reduce_and_sync __reduce_or_sync __reduce_xor_sync)($mask, $unsigned));",
        "$see(@(__reduce_min_sync __reduce_max_sync)($mask, @($int $unsigned)));",
    )
    level = w.pick(Level.LANE, Level.LANE, Level.WARP)
    return w.statement(
        template,
        mask=mask_of(w, scope),
        members=scope.members,
        test=w.condition(scope, level),
        key=w.uniform(scope, level),
        # Matches compare bits, which arithmetic leaves open for a NaN.
        value=w.operand(w.pick(*NUMBERS), 0),
    )


def shuffle_loop(w: Writer, scope: Scope) -> Statement:
    steps = w.pick(
        "for (int d = @(16 warpSize/2 4); d > 0; d /= 2) "
        "x = x + @(__shfl_xor_sync __shfl_down_sync)($mask, x, d);",
        """for (int d = 1; d < @(32 warpSize); d *= 2) {
          const $T y = __shfl_up_sync($mask, x, d);
          if (lane >= d) x = x + y;
        }""",
    )
    arguments = {"mask": mask_of(w, scope), **w.typed(SUMMABLE)}
    if w.chance(0.5):
        return w.statement(f"{{\n $T x = $value;\n {steps}\n $see(x);\n }}", **arguments)
    template = f"template <class T> __device__ T $self(T x, int lane) {{\n {steps}\n return x;\n }}"
    name = w.define("sum", template, mask=arguments["mask"], T="T")
    return w.statement(f"$see({name}($value, lane));", **arguments)


def each_member(w: Writer, scope: Scope) -> Statement:
    return w.statement(
        "for (unsigned todo = __ballot_sync($mask, $test) & @(0x80010003 0x01818100); "
        "todo; todo &= todo - 1)\n $see(__shfl_sync($mask, $value, __ffs(todo) - 1));",
        mask=mask_of(w, scope),
        test=w.condition(scope, Level.LANE),
        **w.typed(),
    )


def warp_exchange(w: Writer, scope: Scope) -> Statement:
    return w.statement(
        """{
        __shared__ $T slots[$threads];
        slots[rank] = $value;
        __syncwarp($mask);
        const int other = @(lane+1 lane^5 31-lane a>>7);
        if ($members >> (other & 31) & 1) $see(slots[rank - lane + (other & 31)]);
        __syncwarp($mask);
        }""",
        threads=w.threads,
        mask=w.pick("", scope.mask) if scope.is_whole else scope.mask,
        members=scope.members,
        **w.typed(),
    )


def block_exchange(w: Writer, scope: Scope) -> Statement:
    slots = w.pick(
        "__shared__ $T slots[$threads];", "extern __shared__ double pool[];\n $T *slots = ($T *)pool;"
    )
    return w.statement(
        f"""{{
        {slots}
        slots[rank] = $value;
        $sync();
        $see(slots[(@(rank+1 rank+32 a>>9)) % $threads]);
        $sync();
        }}""",
        threads=w.threads,
        sync=w.pick("__syncthreads", "__syncthreads", "cg::this_thread_block().sync"),
        **w.typed(),
    )


def block_vote(w: Writer, scope: Scope) -> Statement:
    call = w.pick("__syncthreads_count($test)", "@(__syncthreads_and __syncthreads_or)($test) != 0")
    return w.statement(f"$see({call});", test=w.condition(scope, w.pick(*Level)))


def block_sum(w: Writer, scope: Scope) -> Statement:
    return w.statement(
        """{
        __shared__ unsigned sums[32];
        const unsigned sum = __reduce_add_sync($mask, $unsigned);
        if (lane == 0) sums[rank / @(32 warpSize)] = sum;
        __syncthreads();
        if (rank < @(32 warpSize)) $see(__reduce_add_sync($mask, lane < $warps ? sums[lane] : 0u));
        __syncthreads();
        }""",
        mask=scope.mask,
        warps=f"({w.threads} + 31) / 32",
    )


def barrier_after_exit(w: Writer, scope: Scope) -> Statement:
    """Ends a kernel. NVIDIA's barrier does not wait for threads that have exited."""
    return w.statement(
        """{
        __shared__ $T slots[$staying];
        if (rank >= $staying) return;
        slots[rank] = $value;
        $barrier;
        $see(slots[(rank + 33) % $staying]);
        }""",
        staying=w.pick(w.rng.randint(1, w.threads), min(32, w.threads)),
        barrier=w.fill(w.pick("__syncthreads()", "__syncthreads()", "$see(__syncthreads_count(a & 1))")),
        **w.typed(),
    )


def assembly(w: Writer, scope: Scope) -> Statement:
    instruction = w.pick(
        "shfl.sync.idx.b32 %0, %1, %3, 31, %2;",
        "redux.sync.@(add min max).u32 %0, %1, %2;",
        "match.any.sync.b32 %0, %1, %2;",
        "{ .reg .pred p; setp.gt.u32 p, %1, 300; vote.sync.ballot.b32 %0, p, %2; }",
        "mov.u32 %0, %%lanemask_@(lt le gt ge eq);",
        *["shfl.sync.@(bfly down).b32 %0, %1, @(1 4 16), @(31 0x101f), %2;"] * scope.is_full,
    )
    operands = '"=r"(x) : "r"($unsigned), "r"((unsigned)$mask), "r"($leader)'
    template = f'{{\n unsigned x;\n asm volatile("{instruction}" : {operands});\n $see(x);\n }}'
    return w.statement(template, mask=scope.mask, leader=scope.leader)


KINDS = [
    Kind(9, shuffle, in_warp),
    Kind(2, broadcast, in_warp),
    Kind(9, vote, in_warp),
    Kind(3, shuffle_loop, in_full_warp),
    Kind(1, each_member, in_warp),
    Kind(2, warp_exchange, in_warp),
    Kind(3, block_exchange, in_block),
    Kind(2, block_vote, in_block),
    Kind(1, block_sum, in_block),
    Kind(1.5, assembly, in_warp),
]
