"""A lit format whose tests are the programs of kernels/, as verify finds them."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lit.formats
import lit.Test
import lit.TestRunner

MANIFEST = ".verify.yaml"


def is_program(path: Path, corpus: Path) -> bool:
    """A source at the top of the corpus is a program; a folder has a manifest."""
    if path.parent == corpus:
        return path.suffix in (".cu", ".hip")
    return path.name.endswith(MANIFEST)


def is_sampled(path: tuple[str, ...]) -> bool:
    """Each program with a folder, and a quarter of the others. A new program moves no old one."""
    return len(path) > 1 or zlib.crc32(path[0].encode()) % 4 == 0


class Corpus(lit.formats.ShTest):  # type: ignore[misc]
    def __init__(
        self, commands: list[str], sampled_commands: list[str], expected_failures: list[str]
    ) -> None:
        super().__init__()
        self.commands = commands
        self.sampled_commands = sampled_commands
        self.expected_failures = expected_failures

    def execute(self, test: Any, lit_config: Any) -> Any:
        commands = self.commands + (self.sampled_commands if is_sampled(test.path_in_suite) else [])
        return lit.TestRunner.executeShTest(test, lit_config, False, preamble_commands=commands)

    def getTestsForPath(  # noqa: N802
        self, suite: Any, path: tuple[str, ...], _: Any, config: Any
    ) -> Iterator[Any]:
        if is_program(Path(suite.getSourcePath(path)), Path(suite.source_root)):
            test = lit.Test.Test(suite, path, config)
            if "/".join(path) in self.expected_failures:
                test.xfails = ["*"]
            yield test
