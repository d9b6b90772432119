"""What is known about the threads that reach a statement. This is what makes masks and barriers valid.

Every statement can also use these variables:

    m         the Memory of Inputs/harness.cuh
    rank      the thread's place in its block; lane, in its warp
    id        the row that takes its results: its place in the grid, or in the items of a work queue
    a, b, c   values of its own
"""

from dataclasses import dataclass, replace
from enum import IntEnum

FULL_MASK = "0xffffffff"


class Level(IntEnum):
    """Who arrives together: no two threads, the lanes of a mask, or the whole block."""

    LANE = 0
    WARP = 1
    BLOCK = 2


@dataclass(frozen=True)
class Scope:
    level: Level
    # The lanes that arrive, and the mask that names them. That may also name lanes that do not exist or have
    # exited.
    members: str
    mask: str
    # Whether the members are all lanes that the warp was launched with.
    is_whole: bool = True
    # Values that all lanes of a warp, and all threads of a block, agree on.
    per_warp: str = "w"
    per_block: str = "u"
    # The jumps that all who arrive together may take together.
    jumps: tuple[str, ...] = ()
    is_repeated: bool = False
    # In a work queue, luck decides which thread gets an item. Results must not show it.
    is_queued: bool = False
    depth: int = 0

    @property
    def is_full(self) -> bool:
        return self.level >= Level.WARP and self.members == FULL_MASK

    @property
    def leader(self) -> str:
        return "0" if self.is_whole else f"(__ffs({self.members}) - 1)"

    def at(self, level: Level) -> "Scope":
        """Behind a condition that is uniform only at that level."""
        return self if level == self.level else replace(self, level=level, jumps=())

    def among(self, members: str) -> "Scope":
        return replace(self, level=Level.WARP, members=members, mask=members, is_whole=False, jumps=())

    def looping(self, counter: str, *jumps: str) -> "Scope":
        return replace(
            self,
            per_warp=f"({self.per_warp} + {counter} * 0x9e3779b9u)",
            per_block=f"({self.per_block} + {counter} * 0x85ebca6bu)",
            jumps=(*(jump for jump in self.jumps if jump == "return"), *jumps),
            is_repeated=True,
        )
