"""A lit format whose tests are the programs of kernels/, as verify finds them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lit.formats
import lit.Test

MANIFEST = ".verify.yaml"


def is_program(path: Path, corpus: Path) -> bool:
    """A source at the top of the corpus is a program; a folder has a manifest."""
    if path.parent == corpus:
        return path.suffix in (".cu", ".hip")
    return path.name.endswith(MANIFEST)


class Corpus(lit.formats.ShTest):  # type: ignore[misc]
    def __init__(self, commands: list[str], expected_failures: list[str]) -> None:
        super().__init__(preamble_commands=commands)
        self.expected_failures = expected_failures

    def getTestsForPath(  # noqa: N802
        self, suite: Any, path: tuple[str, ...], _: Any, config: Any
    ) -> Iterator[Any]:
        if is_program(Path(suite.getSourcePath(path)), Path(suite.source_root)):
            test = lit.Test.Test(suite, path, config)
            if "/".join(path) in self.expected_failures:
                test.xfails = ["*"]
            yield test
