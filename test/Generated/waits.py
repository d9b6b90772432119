"""Threads that wait for each other: at locks, whose updates commute, at flags, and at different calls."""

from scope import Level, Scope
from source import Statement
from writer import Kind, Writer, in_block, in_full_warp, in_warp

TRIES = "atomicCAS($lock, 0, 1) == 0", "!atomicCAS($lock, 0, 1)", "atomicExch($lock, 1) == 0"
RELEASES = "atomicExch($lock, 0);", "atomicExch($lock, 0);", "*(volatile int *)$lock = 0;"
LOCKS = [
    "while (!($try)) {\n }\n $critical\n $release",
    "bool done = false;\n while (!done) {\n if ($try) {\n $critical\n $release\n done = true;\n }\n }",
    "bool got;\n do {\n got = $try;\n if (got) {\n $critical\n $release\n }\n } while (!got);",
    "while (true) {\n if ($try) {\n $critical\n $release\n break;\n }\n }",
    "for (;;) {\n if (!($try)) continue;\n $critical\n $release\n break;\n }",
]
UPDATE = "__threadfence();\n *data = *data @(+ ^) amount;\n __threadfence();"


def locked(w: Writer, critical: str) -> str:
    """The template of a critical section under *lock."""
    attempt, release = (w.fill(w.pick(*forms), lock="lock") for forms in (TRIES, RELEASES))
    form = w.pick(*LOCKS)
    if w.chance(0.25):
        attempt = w.define("try_lock", f"__device__ bool $self(int *lock) {{ return {attempt}; }}") + "(lock)"
        release = w.define("unlock", f"__device__ void $self(int *lock) {{ {release} }}") + "(lock);"
    elif w.chance(0.25):
        mutex = f"""struct $self {{
              int *lock;
              __device__ void acquire() {{
                while (!({attempt})) {w.pick("{}", "__nanosleep(20);")}
              }}
              __device__ void release() {{ {release} }}
            }};"""
        form = w.define("Mutex", mutex) + " mutex{lock};\n mutex.acquire();\n $critical\n mutex.release();"
    return form.replace("$try", attempt).replace("$release", release).replace("$critical", critical)


def thread_lock(w: Writer, scope: Scope) -> Statement:
    """Some threads, or one for each warp, update one of a few words."""
    is_leader = scope.level >= Level.WARP and w.chance(0.3)
    section = locked(w, UPDATE)
    if w.chance(0.3):
        head = "__device__ void $self(int *lock, volatile unsigned *data, unsigned amount)"
        section = w.define("update", f"{head} {{\n {section}\n }}") + "(lock, data, amount);"
    return w.statement(
        f"""if ($test) {{
          const unsigned bin = $key % @(1 2 4), amount = $unsigned;
          int *const lock = $locks + bin;
          volatile unsigned *const data = $data + bin;
          {section}
        }}""",
        test=f"lane == {scope.leader}" if is_leader else w.condition(scope, Level.LANE),
        key=w.uniform(scope, Level.LANE),
        locks=w.cells("int"),
        data=w.cells("unsigned"),
    )


def warp_lock(w: Writer, scope: Scope) -> Statement:
    """The leader holds the lock, while each lane updates a word."""
    critical = """__threadfence();
        __syncwarp($mask);
        data[lane] = data[lane] + $unsigned;
        __threadfence();
        __syncwarp($mask);
        if (lane == $leader) atomicExch(lock, 0);"""
    section = w.pick(
        f"if (lane == $leader) {{\n while (atomicCAS(lock, 0, 1) != 0) {{\n }}\n }}\n {critical}",
        f"""for (bool done = false; !done;) {{
          int got = 0;
          if (lane == $leader) got = atomicCAS(lock, 0, 1) == 0;
          if (__shfl_sync($mask, got, $leader)) {{
            {critical}
            {w.pick("done = true;", "break;")}
          }}
        }}""",
    )
    return w.statement(
        f"{{\n int *const lock = $lock;\n volatile unsigned *const data = $data;\n {section}\n }}",
        lock=w.cells("int"),
        data=w.cells("unsigned", 8),
        mask=scope.mask,
        leader=scope.leader,
    )


def shared_lock(w: Writer, scope: Scope) -> Statement:
    return w.statement(
        f"""{{
        __shared__ int locks[2];
        __shared__ unsigned sums[2];
        if (rank < 2) sums[rank] = locks[rank] = 0;
        __syncthreads();
        if ($test) {{
          const unsigned amount = $unsigned;
          int *const lock = &locks[amount % 2];
          volatile unsigned *const data = &sums[amount % 2];
          {locked(w, UPDATE)}
        }}
        __syncthreads();
        $see(sums[rank % 2]);
        __syncthreads();
        }}""",
        test=w.condition(scope, Level.LANE),
    )


def ticket_lock(w: Writer, scope: Scope) -> Statement:
    return w.statement(
        f"""if ($key % 8 == 0) {{
          int *const lock = $lock;
          volatile unsigned *const data = $data;
          const unsigned amount = $unsigned;
          const int ticket = atomicAdd(lock, 1);
          while ({w.pick("atomicAdd(lock + 1, 0)", "*(volatile int *)(lock + 1)")} != ticket) {{
          }}
          {UPDATE}
          atomicAdd(lock + 1, 1);
        }}""",
        key=w.uniform(scope, Level.LANE),
        lock=w.cells("int"),
        data=w.cells("unsigned"),
    )


def relay(w: Writer, scope: Scope) -> Statement:
    """Each warp waits for the sum of those before it."""
    return w.statement(
        """{
        __shared__ volatile unsigned turn, sum;
        if (rank == 0) turn = sum = 0;
        __syncthreads();
        if (lane == 0) {
          while (turn != rank / 32) {
          }
          __threadfence_block();
          $see((unsigned)sum);
          sum = sum * 3 + $unsigned;
          __threadfence_block();
          turn = rank / 32 + 1;
        }
        __syncthreads();
        }"""
    )


def in_function(w: Writer, call: str) -> str:
    """The template of an expression of x, perhaps through a function."""
    template = f"__device__ unsigned $self(unsigned x) {{ return {call}; }}"
    return w.define("meet", template) + "(x)" if w.chance(0.5) else call


def split_shuffle(w: Writer, scope: Scope) -> Statement:
    """The lanes of one mask meet at two calls."""
    first, second = (in_function(w, f"__shfl_xor_sync(0xffffffff, x * {factor}, 5)") for factor in (3, 7))
    template = f"{{\n const unsigned x = $unsigned;\n if ($test) $see({first});\n else $see({second});\n }}"
    return w.statement(template, test=w.condition(scope, Level.LANE))


def split_barrier(w: Writer, scope: Scope) -> Statement:
    """Whole warps meet at two barriers."""
    barrier = in_function(w, "(__syncthreads(), x)")
    return w.statement(
        f"""{{
        __shared__ unsigned slots[32];
        const unsigned x = $unsigned;
        if (rank / 32 == @(0 1)) {{
          slots[lane] = x;
          __syncthreads();
        }} else {{
          $see({barrier});
          $see(slots[31 - lane]);
        }}
        __syncthreads();
        }}"""
    )


KINDS = [
    Kind(1.2, thread_lock),
    Kind(0.6, warp_lock, in_warp),
    Kind(0.4, shared_lock, in_block),
    Kind(0.1, ticket_lock),
    Kind(0.1, relay, in_block),
    Kind(0.1, split_shuffle, in_full_warp),
    Kind(0.15, split_barrier, lambda w, scope: in_block(w, scope) and scope.is_full and w.threads > 32),
]
