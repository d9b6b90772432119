"""Just enough of C++'s structure to respell the corpus: tokens, brackets, functions and declarations."""

import re

TOKEN = re.compile(
    r"""(?P<skip>//[^\n]*|/\*.*?\*/)
      | ^[ \t]*\#(?:\\\n|[^\n])*
      | R"(?P<fence>\w*)\(.*?\)(?P=fence)" | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*'
      | \.?\d(?:[eEpP][-+]|[\w.'])* | \w+
      | <<< | >>> | \.\.\. | :: | -> | && | \|\| | \+\+ | -- | <<=? | >>=? | [-+*/%&|^<>=!]= | \S""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
# What follows these in a statement is evaluated by the compiler, if at all.
CONSTANT = {"constexpr", "case", "static_assert", "sizeof", "decltype", "asm", "__shared__", "static", "enum"}


class Source:
    """Everything is indexed by token. A directive is one token."""

    def __init__(self, text: str) -> None:
        self.text = text
        matches = [match for match in TOKEN.finditer(text) if not match["skip"]]
        self.spans = [match.span() for match in matches]
        # The padding answers for looks past either end.
        self.words = [match[0].strip() for match in matches] + [";"] * 4
        self.closer: dict[int, int] = {}
        self.declarations: list[tuple[int, int]] = []
        self.kernel_bodies: list[int] = []
        # For tokens in a function's body: its execution space, or None if a macro or a lambda hides that.
        self.space: dict[int, str | None] = {}
        # Tokens that a macro may paste, quote or use twice.
        self.opaque: set[int] = set()
        self._match_brackets()
        self._find_opaque()
        self._scan(0, len(self.spans), top_level=True)

    def is_directive(self, at: int) -> bool:
        return self.words[at].startswith("#")

    def is_spaced(self, at: int) -> bool:
        """Tells the operators `<` and `>` from a template's brackets, in formatted code."""
        start, end = self.spans[at]
        return self.text[start - 1].isspace() and self.text[end].isspace()

    def statement_start(self, at: int) -> int:
        while self.words[at - 1] not in ";{}" and not self.is_directive(at - 1):
            at -= 1
        return at

    def is_evaluated(self, at: int) -> bool:
        return at in self.space and CONSTANT.isdisjoint(self.words[self.statement_start(at) : at])

    def outermost(self, start: int, end: int) -> list[int]:
        """The tokens of a range that no bracket inside it encloses."""
        found = []
        while start < end:
            found.append(start)
            start = self.closer.get(start, start) + 1
        return found

    def _match_brackets(self) -> None:
        stack = []
        for at, word in enumerate(self.words):
            if word in ("(", "[", "{"):
                stack.append(at)
            elif word in (")", "]", "}"):
                self.closer[stack.pop()] = at

    def _find_opaque(self) -> None:
        self.macros = set(re.findall(r"#\s*define (\w+)", self.text))
        # A macro like CHECK(call) only evaluates its argument.
        plain = re.findall(r"#\s*define (\w+)\((\w+)\)(?:\\\n|[^#\n])*\(\2\)(?:\\\n|[^#\n])*\n", self.text)
        for at, word in enumerate(self.words):
            if word in self.macros and word not in dict(plain) and self.words[at + 1] == "(":
                self.opaque.update(range(at, self.closer[at + 1] + 1))

    def _scan(self, start: int, end: int, top_level: bool = False) -> None:
        for at in self.outermost(start, end):
            word, head = self.words[at], self.words[start:at]
            if self.is_directive(at):
                start = at + 1
                continue
            is_scope = word == "{" and head[-1:] != ["="] and "(" not in head and "=" not in head[-3:]
            is_body = word == "{" and "(" in head and head[-1] in (")", "}", "const", "noexcept")
            if is_scope:
                self._scan(at + 1, self.closer[at])
            elif is_body:
                self._enter_function(head, at)
            last = self.closer.get(at, at)
            if word == ";" or is_body or is_scope and "namespace" in head:
                if top_level:
                    self.declarations.append((start, last + 1))
                start = last + 1

    def _enter_function(self, head: list[str], brace: int) -> None:
        if "constexpr" in head:
            return
        body = range(brace, self.closer[brace] + 1)
        space = " ".join(word for word in head if word in ("__host__", "__device__"))
        if "__global__" in head:
            space = "__device__"
            self.kernel_bodies.append(brace)
        elif not self.macros.isdisjoint(head) or any(self.words[at] == "__device__" for at in body):
            space = None
        self.space.update(dict.fromkeys(body, space))
        for at in body:
            if self.words[at] == "struct" and self.words[at + 2] == "{":
                for member in range(at, self.closer[at + 2]):
                    self.space.pop(member, None)
