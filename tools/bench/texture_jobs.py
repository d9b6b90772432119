"""The seeded fetches of the texture sweep, in the form that Inputs/sampler.cu reads."""

import itertools
import math
import random
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

# The values of CUDA's enumerations, and of those in sampler.cu.
ARRAY, MIPMAPPED, LINEAR, PITCHED = range(4)
SIGNED, UNSIGNED, FLOAT = range(3)
WRAP, CLAMP, MIRROR, BORDER = range(4)
LAYERED, CUBEMAP, GATHERS = 1, 4, 8
FETCH_1D, TEX_1D, TEX_2D, TEX_3D, LAYERED_1D, LAYERED_2D, CUBE, LAYERED_CUBE, GATHER = range(9)
PLAIN, LOD, GRAD = range(3)

Triple = tuple[float, float, float]


class Format(NamedTuple):
    bits: int
    kind: int
    is_normalized: bool = False
    is_srgb: bool = False

    def gives_floats(self) -> bool:
        return self.kind == FLOAT or self.is_normalized

    def code(self) -> str:
        return ("bhi", "BHI", " ef")[self.kind][self.bits // 16]


FLOAT32 = Format(32, FLOAT)
FORMATS = {
    "float": FLOAT32,
    "half": Format(16, FLOAT),
    "sRGB": Format(8, UNSIGNED, True, True),
    **{
        f"{'su'[kind]}norm{bits}": Format(bits, kind, True) for kind in (SIGNED, UNSIGNED) for bits in (8, 16)
    },
    **{f"{'su'[kind]}int{bits}": Format(bits, kind) for kind in (SIGNED, UNSIGNED) for bits in (8, 16, 32)},
}


class Sample(NamedTuple):
    x: float = 0
    y: float = 0
    z: float = 0
    layer: int = 0  # Or the index of a linear fetch, or the channel of a gather.
    lod: float = 0
    dx: Triple = (0, 0, 0)
    dy: Triple = (0, 0, 0)


@dataclass
class Job:
    group: str
    fetch: int
    extent: tuple[int, int, int]
    format: Format = FLOAT32
    channels: int = 4
    resource: int = ARRAY
    flags: int = 0
    levels: int = 1
    address: tuple[int, ...] = (CLAMP, CLAMP, CLAMP)
    filters: bool = False
    is_normalized: bool = False
    anisotropy: int = 0
    filters_levels: bool = False
    border: tuple[float, ...] = (0, 0, 0, 0)
    bias: float = 0
    level_range: tuple[float, float] = (0, 16)
    level: int = PLAIN
    texels: list[float] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)

    def level_sizes(self) -> list[int]:
        """The number of texels in each level."""
        width, height, depth = self.extent
        has_layers = self.flags & (LAYERED | CUBEMAP)
        return [
            max(width >> i, 1) * max(height >> i, 1) * max(depth >> (0 if has_layers else i), 1)
            for i in range(self.levels)
        ]

    def pack(self) -> bytes:
        f = self.format
        texels = struct.pack(f"<{len(self.texels)}{f.code()}", *self.texels)
        shape = (self.resource, f.bits, self.channels, f.kind, *self.extent, self.flags, self.levels)
        modes = (*self.address, self.filters, f.is_normalized, f.is_srgb, self.is_normalized)
        rest = (self.anisotropy, self.filters_levels, *self.border, self.bias, *self.level_range)
        run = (self.fetch, self.level, not f.gives_floats(), len(texels), len(self.samples))
        samples = (struct.pack("<3fi7f", *s[:5], *s.dx, *s.dy) for s in self.samples)
        return b"".join([struct.pack("<18i7f5i", *shape, *modes, *rest, *run), texels, *samples])


def nudged(value: float, steps: int) -> float:
    """The float that lies some steps further from zero."""
    (bits,) = struct.unpack("<I", struct.pack("<f", value))
    return float(struct.unpack("<f", struct.pack("<I", bits + steps if value else bits))[0])


EXTREMES = [math.nan, math.inf, 3e38, 1e20, 2.0**31, 2.0**24, 8388607.5, 70000.25, 1e-10, 1e-40, 0.0]


class Sweep:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def texel(self, f: Format) -> float:
        if f.kind == FLOAT:
            return self.random.uniform(-1, 1)
        return self.random.getrandbits(f.bits) - ((f.kind == SIGNED) << (f.bits - 1))

    def coordinate(self, size: int, is_normalized: bool) -> float:
        """Anywhere, or within a few floats of a texel's edge or centre, or extreme."""
        r, size = self.random, max(size, 1)
        scale = size if is_normalized else 1
        if r.random() < 0.04:
            return r.choice(EXTREMES) * r.choice((1, -1))
        low, high = r.choice([(0, size), (-2 * size, 3 * size)])
        if r.random() < 0.4:
            return nudged(r.randint(2 * low, 2 * high) / 2 / scale, r.randint(-2, 2))
        return r.uniform(low, high) / scale

    def sample(self, job: Job) -> Sample:
        r = self.random
        x, y, z = (self.coordinate(size, job.is_normalized) for size in job.extent)
        if job.flags & CUBEMAP:
            x, y, z = (r.choice((r.uniform(-2, 2), r.uniform(-2, 2), r.randint(-2, 2) / 2)) for _ in range(3))
        count = job.extent[0] if job.fetch == FETCH_1D else job.extent[2]
        layer = r.randrange(4) if job.fetch == GATHER else r.randint(-2, count + 2)
        reach = 2 ** r.uniform(-2, job.levels) / job.extent[0]
        a, b, c, d, e, f = (r.uniform(-reach, reach) for _ in range(6))
        return Sample(x, y, z, layer, r.uniform(-1, job.levels), (a, b, c), (d, e, f))

    def filled(self, job: Job) -> Job:
        texels = [self.texel(job.format) for _ in range(sum(job.level_sizes()) * job.channels)]
        return replace(job, texels=texels, samples=[self.sample(job) for _ in range(128)])

    def shapes(self) -> Iterator[Job]:
        def size(most: int) -> int:
            return self.random.choice((self.random.randint(1, most), 2 ** self.random.randint(0, 3)))

        side = size(9)
        yield Job("1-D", TEX_1D, (size(3000), 0, 0))
        yield Job("2-D", TEX_2D, (size(50), size(20), 0))
        yield Job("2-D", TEX_2D, (size(50), size(20), 0), resource=PITCHED)
        yield Job("3-D", TEX_3D, (size(12), size(9), size(7)))
        yield Job("1-D", LAYERED_1D, (size(50), 0, size(4)), flags=LAYERED)
        yield Job("2-D", LAYERED_2D, (size(12), size(9), size(4)), flags=LAYERED)
        yield Job("cubemap", CUBE, (side, side, 6), flags=CUBEMAP)
        yield Job("cubemap", LAYERED_CUBE, (side, side, 12), flags=CUBEMAP | LAYERED)
        yield Job("gather", GATHER, (size(50), size(20), 0), flags=GATHERS)
        yield Job("linear memory", FETCH_1D, (size(100), 0, 0), resource=LINEAR)

    def jobs(self) -> Iterator[Job]:
        r = self.random
        for f, filters, _ in itertools.product(FORMATS.values(), (False, True), range(6)):
            for job in self.shapes() if f.gives_floats() or not filters else ():
                job.format, job.filters, job.channels = f, filters, r.choice((1, 2, 4))
                job.address = tuple(r.randrange(4) for _ in range(3))
                job.is_normalized = job.resource != LINEAR and r.random() < 0.5
                job.border = tuple(r.choice((0, r.uniform(-1, 1.2))) for _ in range(4))
                yield self.filled(job)
                if job.resource == ARRAY and job.fetch != GATHER and job.is_normalized:
                    yield self.filled(self.mipmapped(job))

    def mipmapped(self, job: Job) -> Job:
        r = self.random
        level = r.choice((LOD, GRAD))
        return replace(
            job,
            group="level" if level == LOD else "cubemap gradient" if job.flags & CUBEMAP else "gradient",
            resource=MIPMAPPED,
            levels=r.randint(1, job.extent[0].bit_length()),
            level=level,
            filters_levels=job.filters and r.random() < 0.5,
            bias=r.choice((0, r.uniform(-1, 1))),
            level_range=r.choice(((0, 16), (r.uniform(0, 1), r.uniform(1, 3)))),
        )
