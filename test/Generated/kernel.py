"""Makes the kernel of a seed."""

import random

import atomics
import collectives
import control
import leaders
import libraries
import values
import waits
from scope import FULL_MASK, Level, Scope
from source import SUFFIX, Kernel
from writer import Writer

KINDS = [*values.KINDS, *control.KINDS, *leaders.KINDS, *collectives.KINDS, *atomics.KINDS]
KINDS += [*waits.KINDS, *libraries.GROUP_KINDS]
WHOLE_WARPS = [
    (32, 1, 1),
    (64, 1, 1),
    (64, 1, 1),
    (64, 1, 1),
    (96, 1, 1),
    (128, 1, 1),
    (32, 2, 1),
    (32, 3, 1),
]
WHOLE_WARPS += [(16, 4, 1), (8, 8, 1), (1, 64, 1), (4, 4, 4), (8, 4, 3), (2, 16, 2)]
PARTIAL_WARPS = [
    (7, 1, 1),
    (33, 1, 1),
    (48, 1, 1),
    (65, 1, 1),
    (80, 1, 1),
    (100, 1, 1),
    (5, 7, 1),
    (12, 6, 1),
]
PARTIAL_WARPS += [(3, 5, 6), (4, 2, 5)]
LANES = [
    "const int lane = rank % @(32 warpSize);",
    "const int lane = rank & (@(32 warpSize) - 1);",
    'int lane;\n asm("mov.u32 %0, %%laneid;" : "=r"(lane));',
]


def generate(seed: int) -> Kernel:
    rng = random.Random(seed)
    # CUB is slow to compile.
    kinds = KINDS + libraries.CUB_KINDS if seed % 10 == 0 else KINDS
    w = Writer(rng, kinds, rng.choice(WHOLE_WARPS if rng.random() < 0.65 else PARTIAL_WARPS))
    is_partial = w.threads % 32 != 0
    members = "launched" if is_partial else FULL_MASK
    scope = Scope(Level.BLOCK, members, w.pick(members, FULL_MASK))
    body = w.block(scope, w.statements_left)
    if w.chance(0.15):
        body.append(control.early_return(w, scope, is_kernel=True))
    elif w.chance(0.05):
        body.append(collectives.barrier_after_exit(w, scope))
    launched = "const unsigned launched = rank < $threads / 32 * 32 ? ~0u : (1u << $threads % 32) - 1;"
    rank = "(threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x"
    name = w.define(
        "kernel",
        f"""__global__ void $self(Memory *m) {{
          const int rank = {"threadIdx.x" if w.shape[1:] == (1, 1) else rank};
          {w.pick(*LANES)}
          const int id = blockIdx.x * $threads + rank;
          {launched * is_partial}
          const unsigned u = mix(blockIdx.x + $salt), w = mix(u + rank / 32);
          unsigned a = mix(id ^ $salt), b = mix(a), c = mix(b);
          $body
        }}""",
        threads=w.threads,
        salt=rng.randrange(1 << 20),
        body=body,
    )
    launch = f"void launch{SUFFIX}(Memory *m) {{ {name}<<<@(1 1 2), dim3{w.shape}, {w.threads * 8}>>>(m); }}"
    return Kernel(seed, seed, w.definitions | {"launch": w.statement(launch)})
