"""Branches, loops, jumps, and the functions and macros around other statements."""

from dataclasses import replace

from scope import FULL_MASK, Level, Scope
from source import Statement
from writer import Kind, Writer, in_full_warp, in_warp

PARAMETERS = "Memory *m, int rank, int lane, int id, unsigned members, unsigned w, unsigned u, "
PARAMETERS += "unsigned &a, unsigned &b, unsigned &c"
# The start and end of a loop in which $i counts to $n.
LOOPS = [
    ("for (int $i = 0; $i < $n; ++$i) {", "}"),
    ('_Pragma("unroll")\n for (int $i = 0; $i < $n; ++$i) {', "}"),
    ("int $i = 0;\n while ($i++ < $n) {", "}"),
    ("int $i = 0;\n do {", "} while (++$i < $n);"),
    ("for (int $i = 0;; ++$i) {\n if ($i >= $n) break;", "}"),
]


def some_level(w: Writer, scope: Scope) -> Level:
    return min(scope.level, w.pick(Level.LANE, Level.WARP, Level.WARP, Level.BLOCK, Level.BLOCK))


def counted(w: Writer, scope: Scope, level: Level, body: str) -> str:
    """The template of a loop around another template, whose count is uniform at that level."""
    start, end = w.pick(*LOOPS)
    count = w.pick("@(2 3)", f"{w.uniform(scope, level)} % 4", f"1 + {w.uniform(scope, level)} % 3")
    return f"const int $n = {count};\n {start}\n c = c * 69069u + $i;\n {body}\n {end}"


def loop_names(w: Writer) -> dict[str, str]:
    return {"i": w.local("i"), "n": w.local("n")}


def branch(w: Writer, scope: Scope) -> Statement:
    level = some_level(w, scope)
    arms = [w.block(scope.at(level)) for _ in range(w.pick(1, 2))]
    template = "if ($test) {\n $first\n" + ("} else {\n $last\n }" if arms[1:] else "}")
    return w.statement(template, test=w.condition(scope, level), first=arms[0], last=arms[-1])


def voted_branch(w: Writer, scope: Scope) -> Statement:
    taken = w.local("taken")
    return w.statement(
        """{
        const bool takes = $test;
        const unsigned $taken = __ballot_sync($mask, takes);
        if (takes) {
          $first
        } else {
          $second
        }
        }""",
        test=w.condition(scope, Level.LANE),
        taken=taken,
        mask=scope.mask,
        first=w.block(scope.among(taken)),
        second=w.block(scope.among(f"({scope.members} & ~{taken})")) if w.chance(0.6) else [],
    )


def fixed_branch(w: Writer, scope: Scope) -> Statement:
    test, lanes = w.pick(
        ("lane < 16", 0xFFFF), ("lane >= 8", 0xFFFFFF00), ("lane & 1", 0xAAAAAAAA), ("lane < 31", 0x7FFFFFFF)
    )
    return w.statement(
        "if ($test) {\n $first\n } else {\n $second\n }",
        test=test,
        first=w.block(scope.among(f"{lanes:#x}u")),
        second=w.block(scope.among(f"{lanes ^ 0xFFFFFFFF:#x}u")) if w.chance(0.6) else [],
    )


def peer_groups(w: Writer, scope: Scope) -> Statement:
    """Groups of lanes, each with its own mask. Several may be at one call."""
    peers = w.local("peers")
    is_switch = w.chance(0.5)
    return w.statement(
        "{\n const unsigned key = $key % @(3 4);\n const unsigned $peers = __match_any_sync($mask, key);\n"
        + (
            "switch (key) {\n case 0: {\n $other\n } break;\n default: {\n $body\n }\n }"
            if is_switch
            else "$body"
        )
        + "\n }",
        key=w.uniform(scope, Level.LANE),
        peers=peers,
        mask=scope.mask,
        body=w.block(scope.among(peers)),
        other=w.block(scope.among(peers), 1) if is_switch else [],
    )


def loop(w: Writer, scope: Scope) -> Statement:
    level, names = some_level(w, scope), loop_names(w)
    body = w.block(scope.at(level).looping(names["i"], "break", "continue"), 3)
    return w.statement("{\n" + counted(w, scope, level, "$body") + "\n}", body=body, **names)


def jump(w: Writer, scope: Scope) -> Statement:
    return w.statement(f"if ({w.condition(scope, scope.level)}) {w.pick(*scope.jumps)};")


def thinning_loop(w: Writer, scope: Scope, leave: str = "break") -> Statement:
    """Lanes leave one by one, and a vote keeps the mask of the rest."""
    live, names = w.local("live"), loop_names(w)
    inner = scope.among(live).looping(names["i"])
    body = """$before
        const bool leaves = $test;
        $live = __ballot_sync($live, !leaves);
        if (leaves) $leave;
        $after"""
    return w.statement(
        "{\n unsigned $live = $members;\n" + counted(w, scope, Level.WARP, body) + "\n $rest\n }",
        live=live,
        members=scope.members,
        test=w.condition(scope, Level.LANE),
        leave=leave,
        before=w.block(inner, 1) if w.chance(0.5) else [],
        after=w.block(inner),
        rest=w.block(scope.among(live), 1) if leave == "return" else [],
        **names,
    )


def skipping_loop(w: Writer, scope: Scope) -> Statement:
    """Some lanes skip the rest of an iteration, and meet the others again in the next."""
    rest, names = w.local("rest"), loop_names(w)
    inner = replace(scope.at(Level.WARP).looping(names["i"]), jumps=())
    body = """$before
        const bool skips = $test;
        const unsigned $rest = __ballot_sync($mask, !skips);
        if (skips) continue;
        $after"""
    return w.statement(
        "{\n" + counted(w, scope, Level.WARP, body) + "\n}",
        rest=rest,
        mask=scope.mask,
        test=w.condition(scope, Level.LANE),
        before=w.block(inner, 1) if w.chance(0.5) else [],
        after=w.block(inner.among(rest)),
        **names,
    )


def voted_loop(w: Writer, scope: Scope) -> Statement:
    """Goes on while any lane has work left."""
    counter = w.local("i")
    inner = scope.at(Level.WARP).looping(counter, "continue")
    return w.statement(
        """for (int $i = 0, left = $count % 4; @(__any_sync __ballot_sync)($mask, left > 0); ++$i) {
          if (left > 0) {
            --left;
            $alone
          }
          $together
        }""",
        i=counter,
        count=w.uniform(scope, Level.LANE),
        mask=scope.mask,
        alone=w.block(inner.at(Level.LANE), 1),
        together=w.block(inner, 1),
    )


def early_return(w: Writer, scope: Scope, is_kernel: bool = False) -> Statement:
    """Ends a function. Lanes that have left a kernel may stay in the mask."""
    if w.chance(0.4):
        return thinning_loop(w, scope, "return")
    rest = w.local("rest")
    inner = scope.among(rest)
    return w.statement(
        """{
        const bool leaves = $test;
        const unsigned $rest = __ballot_sync($mask, !leaves);
        if (leaves) return;
        $after
        }""",
        test=w.condition(scope, w.pick(Level.LANE, Level.LANE, Level.WARP)),
        rest=rest,
        mask=scope.mask,
        after=w.block(replace(inner, mask=scope.mask) if is_kernel and w.chance(0.5) else inner),
    )


def function_body(w: Writer, scope: Scope) -> list[Statement]:
    inner = replace(scope, jumps=("return",))
    body = w.block(inner)
    return [*body, early_return(w, inner)] if scope.level >= Level.WARP and w.chance(0.3) else body


def function(w: Writer, scope: Scope) -> Statement:
    members = FULL_MASK if scope.members == FULL_MASK else "members"
    body = function_body(w, replace(scope, members=members, mask=members, per_warp="w", per_block="u"))
    head, tail, call = w.pick(
        ("@(static inline __forceinline__ __noinline__) __device__ void $self", "", ""),
        ("template <class Unused, int N> __device__ void $self", "", "<float, 2>"),
        ("struct $self {\n __device__ void operator()", "\n };", "()"),
        ("template <class Unused> struct $self {\n static __device__ void run", "\n };", "<int>::run"),
    )
    name = w.define("helper", f"{head}({PARAMETERS}) {{\n $body\n }}{tail}", body=body)
    values = f"m, rank, lane, id, {scope.members}, {scope.per_warp}, {scope.per_block}, a, b, c"
    return Statement([f"{name}{call}({values});"])


def closure(w: Writer, scope: Scope) -> Statement:
    template = "{\n auto $name = [&]() {\n $body\n };\n $name();\n }"
    return w.statement(template, name=w.local("step"), body=function_body(w, scope))


def macro(w: Writer, scope: Scope) -> Statement:
    body = w.block(replace(scope, jumps=()))
    return Statement([w.define("STEP", "#define $self() do {\n $body\n } while (0)", body=body) + "();"])


KINDS = [
    Kind(5, branch, nests=True),
    Kind(5, voted_branch, in_warp, nests=True),
    Kind(2, fixed_branch, in_full_warp, nests=True),
    Kind(2, peer_groups, in_warp, nests=True),
    Kind(5, loop, nests=True),
    Kind(8, jump, lambda w, scope: bool(scope.jumps)),
    Kind(2, thinning_loop, in_warp, nests=True),
    Kind(2, skipping_loop, in_warp, nests=True),
    Kind(1, voted_loop, in_warp, nests=True),
    Kind(4, function, nests=True),
    Kind(1, closure, nests=True),
    Kind(1.5, macro, nests=True),
]
