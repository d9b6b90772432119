"""Finds the places in a program where translation matters, and tells which forms keep their meaning."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from syntax import Source

VECTOR = r"(?:u?(?:char|short|int|long|longlong)|float|double)([1-4])"
HALF = r"(?:__)?half2?|(?:__)?nv_bfloat162?"
VALUE_TYPE = rf"{VECTOR}|{HALF}|dim3|cu(?:Float|Double)?Complex"
API_TYPE = r"cuda[A-Z]\w*_t|cudaDeviceProp|cudaFuncAttributes|CU[a-z]+"
SCALAR = {"unsigned", "signed", "char", "short", "int", "long", "float", "double"}
NAMESPACES = {"cub", "cg", "cooperative_groups", "thrust", "cuda"}
API = r"cu(?:da)?[A-Z]\w+"
# These have no overloads and no default arguments, so a pointer to one serves as well.
PLAIN_API = (
    r"cuda(?:Free|Memcpy|Memset|GetLastError|DeviceSynchronize|DeviceGetAttribute|GetDeviceProperties)"
)
WARP = r"__(?:shfl|ballot|any|all|match|reduce|activemask|syncwarp)\w*"
MATH = r"(?:u|ll|ull|f)?(?:min|max|abs)f?|(?:pow|r?sqrt|exp2?|log2?|sin|cos|fma|floor|ceil|l*round|l*rint)f?"
FUNCTIONS = {
    "warp": WARP,
    "math": MATH,
    "atomic": r"atomic[A-Z]\w+",
    "vector": r"make_\w+[1-4]|make_cu\w+|cuC[a-z]+",
    "intrinsic": r"__(?!builtin|nv_atomic|pipeline)[a-z]\w*[^_]",
}
RETURNS_NOTHING = (
    r"__(?:sync(?:threads|warp)|threadfence\w*|barrier_sync\w*|mbarrier_(?:init|inval)"
    r"|trap|nanosleep|st[a-z]{2}|sincosf)"
)
# Values whose type is known from their first token.
TYPE_OF = {"warpSize": "int"} | dict.fromkeys(
    ["__ballot_sync", "__activemask", "__match_any_sync"], "unsigned"
)
OPERATORS = {"<", ">", "<=", ">=", "==", "!=", "+", "-", "*", "/"}
# An operation between these is a whole operand, whatever its precedence.
BEFORE = {"(", ",", "=", "+=", "return", "&&", "||", "?", ";"}
AFTER = {")", ",", ";", "&&", "||", "?"}

Range = tuple[int, int]


class Site(NamedTuple):
    topic: str
    # A key of forms.FORMS.
    shape: str
    start: int
    end: int
    parts: tuple[Range, ...] = ()


def matches(pattern: str, word: str) -> bool:
    return re.fullmatch(pattern, word) is not None


class Finder:
    def __init__(self, source: Source) -> None:
        self.source, self.words = source, source.words
        pairs = list(zip(self.words, self.words[1:], strict=False))
        self.typed = {name for kind, name in pairs if matches(VALUE_TYPE, kind) and name.isidentifier()}
        # The program's own variables and functions may have CUDA's names.
        types = SCALAR | {"T", "auto", "void", "bool"} | {name for key, name in pairs if key == "struct"}
        self.own = source.macros | self.typed | {name for kind, name in pairs if kind in types}
        self.own |= {name for name, after in pairs if name.startswith("half") and after in ("=", "[", ".")}

    def sites(self) -> Iterator[Site]:
        source = self.source
        for start, end in source.declarations:
            found = [site for at in range(start, end) if at not in source.opaque for site in self.at(at)]
            yield from (s for s in found if not any(map(source.is_directive, range(s.start, s.end))))
            if any(site.topic != "scalar" for site in found):
                yield Site("move", "declaration", start, end)

    def at(self, at: int) -> Iterator[Site]:
        word, before, after = self.words[at], self.words[at - 1], self.words[at + 1]
        if at in self.source.kernel_bodies:
            yield Site("move", "kernel body", at, self.source.closer[at] + 1)
        elif word in SCALAR:
            yield from self.scalar(at)
        elif word in OPERATORS:
            yield from self.operation(at)
        elif word == "<<<" and before.isidentifier() and self.words[at - 2] != "::":
            end = self.words.index(">>>", at)
            yield Site("launch", "launch", at - 1, end + 1, ((at - 1, at), (at + 1, end)))
        elif word == "warpSize":
            yield Site("warp", "name", at, at + 1)
            start = at - 2 if before == "." else at
            if self.words[start].isidentifier() and self.words[start - 1] not in (".", "->"):
                yield from self.value("warp", start, at + 1)
        elif matches(r"0x[fF]{8}[uU]?", word):
            yield from self.value("warp", at, at + 1)
        elif word in self.own or before in (".", "->", "::", "struct", "enum"):
            return
        elif after == "::" and (word in NAMESPACES or word == "std" and matches(MATH, self.words[at + 2])):
            yield from self.qualified(at)
        elif matches(VALUE_TYPE, word):
            yield from self.value_type(at)
        elif matches(API_TYPE, word):
            yield Site("api", "type", at, at + 1)
        elif matches(API, word) and after != "(":
            yield Site("api", "name", at, at + 1)
        elif after == "(" and at in self.source.space:
            yield from self.call(at)
        elif word in ("threadIdx", "blockIdx", "blockDim", "gridDim") and after != ".":
            yield Site("vector", "name", at, at + 1)

    def value(self, topic: str, start: int, end: int, shape: str = "value", *parts: Range) -> Iterator[Site]:
        in_template = any(
            self.words[at] in ("<", ">") and not self.source.is_spaced(at) for at in (start - 1, end)
        )
        if self.source.is_evaluated(start) and not in_template and "..." not in self.words[start : end + 1]:
            yield Site(topic, shape, start, end, parts)

    def scalar(self, at: int) -> Iterator[Site]:
        if self.words[at - 1] in SCALAR:
            return
        end = at
        while self.words[end] in SCALAR:
            end += 1
        if self.words[end] != "main" and not self.words[end].startswith("__int"):
            yield Site("scalar", "scalar type", at, end)
        if self.words[end + 1] != "=" or not (stop := self.declarator_end(at)):
            return
        value = [self.words[each] for each in self.source.outermost(end + 2, stop)]
        kind, parts = " ".join(self.words[at:end]), ((at, end), (end + 2, stop), (end, end + 1))
        if kind == "int" and "warpSize" in value:
            yield from self.value("warp", at, stop, "integer variable", *parts)
        if value[1:] in ([], ["("]) and kind == TYPE_OF.get(value[0]):
            yield from self.value("warp", at, stop, "variable of its value's type", *parts)

    def qualified(self, at: int) -> Iterator[Site]:
        yield Site("library", "namespace", at, at + 1)
        if self.words[at - 1] in ("using", "namespace") or self.words[at + 3] not in ("(", "<"):
            return
        yield Site("library", "name", at + 2, at + 3)
        yield Site("library", "member of namespace", at, at + 3, ((at, at + 1), (at + 2, at + 3)))
        if self.words[at + 2] in ("WarpReduce", "WarpScan"):
            yield Site("library", "warp class", at, at + 3)

    def value_type(self, at: int) -> Iterator[Site]:
        topic = "half" if matches(HALF, self.words[at]) else "vector"
        yield Site(topic, "type", at, at + 1)
        if self.words[at + 1] in ("(", "{") and self.words[at - 1] not in ("new", ")", "operator"):
            last = self.source.closer[at + 1]
            yield from self.value(topic, at, last + 1)
            yield from self.vector(self.words[at], at, last + 1)
            if self.words[at + 1] == "{" and self.are_values(at + 1):
                yield from self.value("braces", at, last + 1, "braces", (at, at + 1), (at + 2, last))
        elif end := self.declarator_end(at):
            yield from self.variable(topic, at, end)

    def vector(self, name: str, start: int, end: int) -> Iterator[Site]:
        if match := re.fullmatch(VECTOR, name):
            yield from self.value("vector", start, end, f"vector of {match[1]}")

    def declarator_end(self, at: int) -> int | None:
        """The semicolon of a statement that starts with this type and declares one variable."""
        if at not in self.source.space or self.words[self.source.statement_start(at) : at] not in (
            [],
            ["const"],
        ):
            return None
        while self.words[at] not in (";", ",", ")", "}"):
            at = self.source.closer.get(at, at) + 1
        return at if self.words[at] == ";" else None

    def variable(self, topic: str, at: int, end: int) -> Iterator[Site]:
        kind, name, rest = (at, at + 1), (at + 1, at + 2), self.source.outermost(at + 2, end)
        words = [self.words[each] for each in rest]
        if words in (["{"], ["=", "{"]):
            if self.are_values(rest[-1]):
                inside = rest[-1] + 1, end - 1
                yield from self.value("braces", at, end, "braced variable", kind, inside, name)
        elif words[:1] == ["="]:
            yield from self.value(topic, at, end, "variable", kind, (at + 3, end), name)

    def call(self, at: int) -> Iterator[Site]:
        name, end = self.words[at], self.source.closer[at + 1] + 1
        topic = next((topic for topic, pattern in FUNCTIONS.items() if matches(pattern, name)), None)
        if topic:
            is_pure = self.source.is_evaluated(at) and self.are_values(at + 1)
            yield Site(topic, "pure callee" if is_pure else "callee", at, at + 1)
            yield from self.vector(name.removeprefix("make_"), at, end)
            if topic == "math":
                yield Site(topic, "math function", at, at + 1)
            if is_pure and topic in ("warp", "math"):
                for argument in self.arguments(at + 1):
                    yield from self.value(topic, *argument)
        elif matches(API, name):
            topic = "api"
            yield Site(topic, "plain function" if matches(PLAIN_API, name) else "callee", at, at + 1)
        if topic and not matches(RETURNS_NOTHING, name):
            yield from self.value(topic, at, end)

    def are_values(self, bracket: int) -> bool:
        """Whether a template could deduce the type of each argument."""
        return all(self.words[start] not in ("{", ".") for start, _ in self.arguments(bracket))

    def arguments(self, bracket: int) -> list[Range]:
        source, end = self.source, self.source.closer[bracket]
        cuts, depth = [bracket], 0
        for at in source.outermost(bracket + 1, end):
            if self.words[at] in ("<", ">", ">>") and not source.text[source.spans[at][0] - 1].isspace():
                depth += 1 if self.words[at] == "<" else -len(self.words[at])
            elif self.words[at] == "," and depth == 0:
                cuts.append(at)
        return [(cut + 1, to) for cut, to in zip(cuts, [*cuts[1:], end], strict=True) if cut + 1 < to]

    def operation(self, at: int) -> Iterator[Site]:
        before, left, operator, right, after = self.words[at - 2 : at + 3]
        if before not in BEFORE or after not in AFTER or not self.source.is_spaced(at):
            return
        # A half or a vector may hide behind a template's parameter, so any two names are worth comparing.
        is_typed = not self.typed.isdisjoint([left, right])
        if left.isidentifier() and right.isidentifier() and (is_typed or operator not in "+-*/"):
            parts = (at - 1, at), (at, at + 1), (at + 1, at + 2)
            yield from self.value("operator" if is_typed else "scalar", at - 1, at + 2, "operation", *parts)
