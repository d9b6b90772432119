"""Loops in which one thread acts for the others, and work queues."""

from dataclasses import replace

from scope import Level, Scope
from source import Statement
from writer import ROWS, Kind, Writer, in_block, in_warp

# All that a work item's statements can read comes from the item.
ITEM = """const int id = $row;
    unsigned a = mix(id), b = mix(a), c = mix(b);
    $body"""


def warp_leader_loop(w: Writer, scope: Scope) -> Statement:
    left = w.local("left")
    inner = scope.at(Level.WARP).looping(left, "break", "continue")
    return w.statement(
        """{
        int steps = 2 + $count % 3;
        while (true) {
          int $left = 0;
          if (lane == $leader) $left = --steps;
          $left = __shfl_sync($mask, $left, $leader);
          if ($left == 0) break;
          $body
          if (lane == $leader) {
            $alone
          }
        }
        }""",
        left=left,
        count=w.uniform(scope, Level.LANE),
        leader=scope.leader,
        mask=scope.mask,
        body=w.block(inner),
        alone=w.block(inner.at(Level.LANE), 1),
    )


def block_leader_loop(w: Writer, scope: Scope) -> Statement:
    left = w.local("left")
    inner = replace(scope.looping(left), jumps=())
    return w.statement(
        """{
        __shared__ int told;
        int steps = 2 + $count % 3;
        for (;;) {
          if (rank == $leader) told = --steps;
          __syncthreads();
          const int $left = told;
          if ($left == 0) break;
          $body
          __syncthreads();
          if (rank == $leader) {
            $alone
          }
        }
        __syncthreads();
        }""",
        left=left,
        count=w.uniform(scope, Level.LANE),
        leader=w.pick(0, 0, w.threads - 1),
        body=w.block(inner),
        alone=w.block(inner.at(Level.LANE), 1),
    )


def queued(scope: Scope, level: Level, item: str, *jumps: str) -> Scope:
    per_warp = f"mix({item} * 8 + rank / 32)" if level == Level.BLOCK else f"mix({item})"
    inner = replace(scope, level=level, per_warp=per_warp, per_block=f"mix({item})", jumps=jumps)
    return replace(inner, is_repeated=True, is_queued=True)


def thread_queue(w: Writer, scope: Scope) -> Statement:
    item, items = w.local("item"), w.rng.randint(20, 200)
    head = w.pick(
        "for (int $item; ($item = atomicAdd($next, 1)) < $items;) {",
        "while (true) {\n const int $item = atomicAdd($next, 1);\n if ($item >= $items) break;",
    )
    return w.statement(
        f"{head}\n {ITEM}\n }}",
        item=item,
        items=items,
        next=w.cells("int"),
        row=f"{w.reserve(items)} + {item}",
        body=w.block(queued(scope, Level.LANE, item, "continue")),
    )


def warp_queue(w: Writer, scope: Scope) -> Statement:
    item, items = w.local("item"), w.rng.randint(3, 7)
    inner = queued(scope, Level.WARP, item, "continue")
    take = (
        "int $item = 0;\n if (lane == 0) $item = atomicAdd($next, 1);\n $item = __shfl_sync($mask, $item, 0);"
    )
    fetch = w.define(
        "fetch",
        f"__device__ int $self(int *next, int lane) {{\n {take}\n return $item;\n }}",
        item="item",
        next="next",
        mask=scope.mask,
    )
    head = w.pick(
        f"while (true) {{\n {take}\n if ($item >= $items) break;",
        "for (;;) {\n const int $item = $fetch($next, lane);\n if ($item >= $items) break;",
        "for (int $item = $fetch($next, lane); $item < $items; $item = $fetch($next, lane)) {",
    )
    return w.statement(
        f"{head}\n {ITEM}\n if (lane == 0) {{\n $alone\n }}\n }}",
        item=item,
        items=items,
        fetch=fetch,
        mask=scope.mask,
        next=w.cells("int"),
        row=f"{w.reserve(items * 32)} + {item} * 32 + lane",
        body=w.block(inner),
        alone=w.block(inner.at(Level.LANE), 1),
    )


def block_queue(w: Writer, scope: Scope) -> Statement:
    item, items = w.local("item"), w.rng.randint(2, 4)
    # A second barrier keeps the leader from taking the next item before all have read this one.
    is_early = w.chance(0.4)
    inner = queued(scope, Level.BLOCK, item, *["continue"] * is_early)
    return w.statement(
        f"""for (;;) {{
          __shared__ int taken;
          if (rank == 0) taken = atomicAdd($next, 1);
          __syncthreads();
          const int $item = taken;
          {"__syncthreads();" * is_early}
          if ($item >= $items) break;
          {ITEM}
          {"__syncthreads();" * (not is_early)}
          if (rank == 0) {{
            $alone
          }}
        }}""",
        item=item,
        items=items,
        next=w.cells("int"),
        row=f"{w.reserve(items * w.threads)} + {item} * {w.threads} + rank",
        body=w.block(inner),
        alone=w.block(inner.at(Level.LANE), 1),
    )


def may_queue(w: Writer, scope: Scope) -> bool:
    return not scope.is_repeated and w.rows < ROWS // 2


KINDS = [
    Kind(2, warp_leader_loop, in_warp, nests=True),
    Kind(1.5, block_leader_loop, in_block, nests=True),
    Kind(0.7, thread_queue, may_queue, nests=True),
    Kind(3, warp_queue, lambda w, scope: scope.is_full and may_queue(w, scope), nests=True),
    Kind(1.5, block_queue, lambda w, scope: in_block(w, scope) and may_queue(w, scope), nests=True),
]
