"""Atomics. Each has memory of its own, and its updates commute."""

from scope import Level, Scope
from source import Statement
from writer import Kind, Writer, in_block

# A type, and an update of *$p. Sums of floats are exact, or have only one operand.
UPDATES = [
    ("int", "@(atomicMin atomicMax atomicOr atomicXor)$suffix($p, $int)"),
    ("int", "@(atomicAdd atomicSub)$suffix($p, $int >> 16)"),
    ("unsigned", "@(atomicAdd atomicSub atomicMax atomicXor)$suffix($p, $unsigned)"),
    ("unsigned", "@(atomicInc atomicDec)$suffix($p, @(5u 100u 0xffffffffu))"),
    ("unsigned long long", "@(atomicAdd atomicMax atomicOr atomicXor)$suffix($p, $ulong)"),
    ("long long", "@(atomicMin atomicMax)$suffix($p, $long)"),
    ("float", "atomicAdd$suffix($p, (float)($int >> 24))"),
    ("double", "atomicAdd$suffix($p, (double)$int)"),
    ("__half", "atomicAdd($p, __float2half(@(0.25f 3.0f)))"),
    ("__half2", "atomicAdd($p, __floats2half2_rn(1.0f, -0.1f))"),
    ("__nv_bfloat16", "atomicAdd($p, __float2bfloat16(1.5f))"),
    ("__nv_bfloat162", "atomicAdd($p, __floats2bfloat162_rn(0.3f, 2.0f))"),
]


def update(w: Writer, template: str, pointer: str, suffix: str = "") -> str:
    return w.fill(template.replace("$suffix", suffix), p=pointer) + ";"


def global_atomic(w: Writer, scope: Scope) -> Statement:
    type_name, template = w.pick(*UPDATES)
    suffix = w.pick("", "", "", "_system", "" if scope.is_queued else "_block")
    index = "blockIdx.x" if suffix == "_block" else f"{w.uniform(scope, Level.LANE)} % {w.pick(1, 3, 4)}"
    return Statement([update(w, template, f"{w.cells(type_name, 4)} + {index}", suffix)])


def shared_atomic(w: Writer, scope: Scope) -> Statement:
    type_name, template = w.pick(*UPDATES)
    return w.statement(
        """{
        __shared__ $T bins[4];
        if (rank < 4) memset(&bins[rank], 0, sizeof($T));
        __syncthreads();
        if ($test) $update
        __syncthreads();
        $see(bins[rank % 4]);
        __syncthreads();
        }""",
        T=type_name,
        test=w.condition(scope, Level.LANE),
        update=update(w, template, "&bins[b >> 30]", w.pick("", "_block")),
    )


def own_atomic(w: Writer, scope: Scope) -> Statement:
    """No other thread has this word, so the returned value is certain too."""
    call = w.pick(
        "@(atomicAdd atomicSub atomicExch atomicMin atomicAnd atomicInc atomicDec)($p, $unsigned)",
        "@(atomicMin atomicMax atomicExch)((int *)$p, $int)",
        "atomicCAS($p, a & 1 ? *$p : 7u, $unsigned)",
        "atomicCAS((unsigned short *)$p + (a & 1), (unsigned short)0, (unsigned short)$unsigned)",
    )
    return w.statement(f"$see({call});", p=f"(&m->out[{w.field()}][id])")


def swap_loop(w: Writer, scope: Scope) -> Statement:
    return w.statement(
        """{
        unsigned *const p = $cells + $key % 4;
        const unsigned x = $unsigned;
        unsigned old = *(volatile unsigned *)p, assumed;
        do {
          assumed = old;
          old = atomicCAS(p, assumed, $combined);
        } while (old != assumed);
        }""",
        cells=w.cells("unsigned", 4),
        key=w.uniform(scope, Level.LANE),
        combined=w.pick("max(assumed, x)", "assumed + x + 2 * assumed * x"),
    )


def tickets(w: Writer, scope: Scope) -> Statement:
    """Luck decides who is active together, but each ticket is still drawn once."""
    draw = w.pick(
        """const unsigned active = __activemask();
        const int leader = __ffs(active) - 1;
        if (lane == leader) ticket = atomicAdd($next, __popc(active));
        ticket = __shfl_sync(active, ticket, leader) + __popc(active & ((1u << lane) - 1));""",
        """const cg::coalesced_group active = cg::coalesced_threads();
        if (active.thread_rank() == 0) ticket = atomicAdd($next, (int)active.size());
        ticket = active.shfl(ticket, 0) + active.thread_rank();""",
    )
    template = f"{{\n int ticket = 0;\n {draw}\n atomicAdd($drawn, mix(ticket));\n }}"
    return w.statement(template, next=w.cells("int"), drawn=w.cells("unsigned"))


KINDS = [
    Kind(3, global_atomic),
    Kind(1.5, shared_atomic, in_block),
    Kind(1, own_atomic),
    Kind(0.7, swap_loop),
    Kind(1, tickets),
]
