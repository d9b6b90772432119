"""Turns templates into statements, with seeded choices. In a template:

@(x y z)    is one of these words
$float      is an expression of that type: see TYPES and Inputs/operations.txt
$see(x);    adds x to the thread's results
$name       is the keyword argument of that name. A list of statements stands on a line of its own.
"""

import math
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from scope import Level, Scope
from source import SUFFIX, Statement

T = TypeVar("T")
Argument = str | int | list[Statement]

# As in Inputs/harness.cuh.
FIELDS, ROWS = 6, 4096
MAX_DEPTH = 3


class Type(NamedTuple):
    spelling: str
    leaf: str
    literals: str = ""


TYPES = {
    "int": Type("int", "(int)m->words[$index]", "@(0 1 -1 7 -128 65535)"),
    "unsigned": Type("unsigned", "m->words[$index]", "@(0u 1u 31u 0x80000000u 0xff00ff00u)"),
    "long": Type("long long", "(long long)m->longs[$index]", "@(0ll -1ll 4294967296ll)"),
    "ulong": Type("unsigned long long", "m->longs[$index]", "@(1ull 0x8000000000000000ull)"),
    "float": Type("float", "m->floats[$index]", "@(0.0f 0.5f 1.0f 2.5f 100.0f)"),
    "double": Type("double", "m->doubles[$index]", "@(0.0 0.1 1.0 2.5)"),
    "half": Type("__half", "m->halves[$index]"),
    "bfloat": Type("__nv_bfloat16", "m->bfloats[$index]"),
    "half2": Type("__half2", "__halves2half2(m->halves[$index], m->halves[$index])"),
    "bfloat2": Type("__nv_bfloat162", "__halves2bfloat162(m->bfloats[$index], m->bfloats[$index])"),
}
NUMBERS = "int", "unsigned", "long", "ulong", "float", "double"
CALLEE = re.compile(r"(?<![\w.:])(?:__(?!half2?\(|nv_)[a-z]\w+|atomic[A-Z]\w+)(?=\()")
TYPE_NAME = re.compile(r"\b(?:__half2?|__nv_bfloat162?|(?:float|u?int|short|uchar)[234])\b")


def read_operations() -> list[tuple[str, str]]:
    lines = (Path(__file__).parent / "Inputs/operations.txt").read_text().splitlines()
    rows = (line.split(maxsplit=1) for line in lines if line and not line.startswith("#"))
    return [(result, pattern) for result, pattern in rows]


OPERATIONS = read_operations()


class Kind(NamedTuple):
    """A kind of statement."""

    weight: float
    write: Callable[["Writer", Scope], Statement]
    fits: Callable[["Writer", Scope], bool] = lambda w, scope: True
    nests: bool = False


def in_warp(w: "Writer", scope: Scope) -> bool:
    return scope.level >= Level.WARP


def in_full_warp(w: "Writer", scope: Scope) -> bool:
    return scope.is_full


def in_block(w: "Writer", scope: Scope) -> bool:
    return scope.level == Level.BLOCK


class Writer:
    def __init__(self, rng: random.Random, kinds: list[Kind], shape: tuple[int, int, int]) -> None:
        self.rng, self.kinds, self.shape = rng, kinds, shape
        self.threads = math.prod(shape)
        self.definitions: dict[str, Statement] = {}
        self.statements_left = rng.randint(5, 10)
        self.names = self.results = 0
        # The first rows belong to the threads of up to two blocks.
        self.rows = 2 * self.threads

    def pick(self, *choices: T) -> T:
        return self.rng.choice(choices)

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def local(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def define(self, stem: str, template: str, **arguments: Argument) -> str:
        """Adds a definition before the kernel. Returns its name, which is $self in the template."""
        name = self.local(stem) + SUFFIX
        self.definitions[name] = self.statement(template, self=name, **arguments)
        return name

    def field(self) -> int:
        self.results += 1
        return self.results % FIELDS

    def reserve(self, rows: int) -> int:
        first = self.rows + -self.rows % 4
        self.rows = first + rows
        assert self.rows <= ROWS
        return first

    def cells(self, type_name: str, count: int = 1) -> str:
        """A pointer to zeros in global memory. What they hold in the end is part of the hash."""
        return f"(({type_name} *)&m->out[{self.field()}][{self.reserve(4 * count)}])"

    def block(self, scope: Scope, most: int = 2) -> list[Statement]:
        """At least one statement. Those that nest others end when the kernel is large enough."""
        inner = replace(scope, depth=scope.depth + 1)
        result: list[Statement] = []
        while not result or (len(result) < most and self.statements_left > 0):
            self.statements_left -= 1
            may_nest = self.statements_left > 0 and inner.depth <= MAX_DEPTH
            kinds = [kind for kind in self.kinds if (may_nest or not kind.nests) and kind.fits(self, inner)]
            result.append(self.rng.choices(kinds, [kind.weight for kind in kinds])[0].write(self, inner))
        return result

    def statement(self, template: str, /, **arguments: Argument) -> Statement:
        parts: list[str | Statement] = []
        for line in filter(None, map(str.strip, template.splitlines())):
            nested = arguments.get(line[1:]) if line.startswith("$") else None
            parts += nested if isinstance(nested, list) else [self.fill(line, **arguments)]
        return Statement(parts)

    def fill(self, template: str, nesting: float = 0.15, /, **arguments: Argument) -> str:
        has_operand = False

        def expand(match: re.Match[str]) -> str:
            nonlocal has_operand
            if match[1] in arguments:
                return str(arguments[match[1]])
            if match[1] == "see":
                return self.pick("", "", "", "a += ", "b ^= ") + f"Result{{m->out[{self.field()}][id]}}.add"
            if match[1] == "index":
                return self.fill(f"(@(a b c) >> {self.rng.randrange(25)}) & 255")
            # The first operand is never a literal: nvcc folds some undefined results in another way.
            may_be_literal, has_operand = has_operand, True
            return self.operand(match[1], nesting, may_be_literal)

        text = re.sub(r"@\(([^()]*)\)", lambda match: self.pick(*match[1].split()), template)
        if not text.startswith("#define"):
            text = TYPE_NAME.sub(self.disguise_type, CALLEE.sub(self.disguise_callee, text))
        return re.sub(r"\$(\w+)", expand, text)

    def operand(self, type_name: str, nesting: float = 0.15, may_be_literal: bool = False) -> str:
        patterns = [pattern for result, pattern in OPERATIONS if result == type_name]
        if self.chance(nesting):
            return f"({self.fill(self.pick(*patterns), nesting / 2)})"
        _, leaf, literals = TYPES[type_name]
        return self.fill(literals if may_be_literal and literals and self.chance(0.12) else leaf)

    def typed(self, names: Sequence[str] = tuple(TYPES)) -> dict[str, str]:
        """The arguments $T and $value, for one of these types."""
        name = self.pick(*names)
        return {"T": self.fill(TYPES[name].spelling), "value": self.operand(name)}

    def verbatim(self, stem: str, text: str) -> str:
        name = self.local(stem) + SUFFIX
        self.definitions[name] = Statement([text.replace("$self", name)])
        return name

    def disguise_callee(self, match: re.Match[str]) -> str:
        name = match[0]
        if not self.chance(0.1):
            return name
        stem, definition, arguments = self.pick(
            ("ALIAS", f"#define $self {name}", ""),
            ("PASTE", f"#define $self(rest) {name[:2]}##rest", f"({name[2:]})"),
            ("CALL", f"#define $self(...) {name}(__VA_ARGS__)", ""),
            (
                "forward",
                f"template <class... A> __device__ auto $self(A... x) {{ return {name}(x...); }}",
                "",
            ),
        )
        return self.verbatim(stem, definition) + arguments

    def disguise_type(self, match: re.Match[str]) -> str:
        name = match[0]
        if not self.chance(0.25):
            return name
        forms = f"typedef {name} $self;", f"using $self = {name};", f"#define $self {name}"
        return self.verbatim("Type", self.pick(*forms)) if self.chance(0.7) else name.removeprefix("__")

    def uniform(self, scope: Scope, level: Level) -> str:
        """An unsigned value that is the same throughout that level."""
        source = (self.pick("a", "b", "c"), scope.per_warp, scope.per_block)[level]
        return f"({source} >> {self.rng.randrange(24)})"

    def condition(self, scope: Scope, level: Level) -> str:
        if level == Level.LANE and self.chance(0.4):
            place = "id" if scope.is_queued else self.pick("lane", "lane", "rank")
            return self.fill(place + self.pick(" @(< >=) @(1 5 16 24 40)", " % @(2 3 8) @(== !=) 0"))
        return self.fill(f"{self.uniform(scope, level)} % @(2 2 3 5) @(== !=) 0")
