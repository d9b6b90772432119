"""A generated kernel, as a tree of statements. It stays valid when any of them are left out."""

import re
import zlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass

# Ends the name of every definition, so that the kernels of one program share none.
SUFFIX = "_LABEL"


@dataclass(eq=False)
class Statement:
    parts: list["str | Statement"]

    def lines(self, omitted: Collection["Statement"]) -> Iterator[str]:
        for part in self.parts:
            if isinstance(part, str):
                yield part
            elif part not in omitted:
                yield from part.lines(omitted)

    def nested(self) -> Iterator["Statement"]:
        for part in self.parts:
            if isinstance(part, Statement):
                yield part
                yield from part.nested()


def indent(lines: Iterator[str]) -> str:
    result, depth = [], 0
    for line in lines:
        result.append("  " * (depth - line.startswith("}")) + line)
        depth += line.count("{") - line.count("}")
    return (" \\\n" if result[0].startswith("#define") else "\n").join(result)


@dataclass(frozen=True, eq=False)
class Kernel:
    seed: int
    # Its name in a program, which may hold several variants of one seed.
    label: int
    # By name, each after those that it uses. The last launches the kernel.
    definitions: dict[str, Statement]
    omitted: frozenset[Statement] = frozenset()

    def text(self) -> str:
        text = ""
        for name, definition in reversed(self.definitions.items()):
            if not text or re.search(rf"\b{name}\b", text):
                text = indent(definition.lines(self.omitted)) + "\n" + text
        return f"namespace seed{SUFFIX} {{\n{text}}}\n".replace(SUFFIX, f"_{self.label}")

    def checksum(self) -> str:
        """Ties a recording to the text that it was made from."""
        return f"{zlib.crc32(self.text().encode()) & 0xFFFF:04x}"

    def statements(self) -> list[Statement]:
        return [each for definition in self.definitions.values() for each in definition.nested()]
