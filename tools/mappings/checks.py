"""Holds the tables against both vendors' headers. Each check yields its complaints."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import vendors
from declarations import Declaration, Declarations
from tables import ROOT, UNSUPPORTED, Entry, find_header

# No Toolkit that the tests install has these tables' names.
UNCHECKED_TABLES = ("legacy", "nccl")
BUILT_IN_TYPES = ("int", "uint32_t", "uint64_t")
# These are C++ templates in namespaces, so only their spellings are looked for.
TEMPLATE_LIBRARIES = {"CUB": ("cub", "hipcub"), "Thrust": ("thrust", "thrust")}


@dataclass
class Vendors:
    sdk: Path
    toolkits: dict[str, Declarations]
    rocms: dict[str, Declarations]

    @staticmethod
    def read(sdk: Path) -> "Vendors":
        return Vendors(
            sdk,
            {version: vendors.read_toolkit(sdk, version) for version in vendors.TOOLKITS},
            {version: vendors.read_rocm(sdk, version) for version in vendors.ROCM_RELEASES},
        )

    def cuda(self, name: str) -> list[Declaration]:
        return [toolkit[name] for toolkit in self.toolkits.values() if name in toolkit]

    def hip(self, name: str) -> list[Declaration]:
        return [rocm[name] for rocm in self.rocms.values() if name in rocm]

    def public_names(self, library: str) -> set[str]:
        headers = {Path(header).name for header in vendors.CUDA_HEADERS[library].split()}
        return {
            name
            for toolkit in self.toolkits.values()
            for name, declaration in toolkit.items()
            if declaration.header in headers and not name.startswith("_")
        }


@cache
def words_in(path: Path) -> frozenset[str]:
    files = [path] if path.is_file() else [file for file in path.rglob("*") if file.is_file()]
    return frozenset(word for file in files for word in re.findall(r"\w+", file.read_text(errors="ignore")))


def is_spelled(name: str, path: Path) -> bool:
    return name.rpartition("::")[2] in words_in(path)


def check_entries(names: list[Entry]) -> Iterator[str]:
    for name, count in Counter(entry.cuda for entry in names if entry.kind != "tags").items():
        if count > 1:
            yield f"{name} is listed {count} times"
    for entry in names:
        if entry.hip == UNSUPPORTED and not entry.advice:
            yield f"{entry.cuda} is unsupported but has no alternative"


def check_cuda_names(names: list[Entry], found: Vendors) -> Iterator[str]:
    for entry in names:
        name, _, field = entry.cuda.partition(".")
        if entry.table in UNCHECKED_TABLES:
            continue
        if entry.library in TEMPLATE_LIBRARIES:
            exists = is_spelled(name, found.sdk / "cuda12/include" / TEMPLATE_LIBRARIES[entry.library][0])
        else:
            exists = any(not field or field in declaration.fields for declaration in found.cuda(name))
        if not exists:
            yield f"{entry.cuda} is in no Toolkit"


def check_hip_names(names: list[Entry], found: Vendors) -> Iterator[str]:
    hip_names = {entry.cuda: entry.hip for entry in names if entry.kind != "tags"}
    for entry in (entry for entry in names if entry.is_mapped):
        if entry.header.startswith("hipshift/"):
            if not is_spelled(entry.hip, ROOT / "lib/Headers" / entry.header):
                yield f"{entry.hip} is not in {entry.header}"
            continue
        if entry.hip in BUILT_IN_TYPES:
            continue
        for version, rocm in found.rocms.items():
            if version not in vendors.releases_with(entry.library):
                continue
            if entry.library in TEMPLATE_LIBRARIES:
                include = vendors.rocm_include(found.sdk, version)
                exists = is_spelled(entry.hip, include / TEMPLATE_LIBRARIES[entry.library][1])
            elif entry.kind == "fields":
                exists = entry.hip in rocm[hip_names[entry.cuda.partition(".")[0]]].fields
            else:
                exists = entry.hip in rocm
            if exists != (entry.since <= version):
                state = "has" if exists else "lacks"
                yield f"{entry.hip} is listed from ROCm {entry.since}, but {version} {state} it"


def check_types(names: list[Entry], found: Vendors) -> Iterator[str]:
    """An enumerator must stay in its enum, and a name that follows `struct` must still be able to."""
    hip_names = {entry.cuda: entry.hip for entry in names if entry.kind != "tags"}
    tags = {entry.cuda for entry in names if entry.kind == "tags"}
    for entry in names:
        for cuda, hip in zip(found.cuda(entry.cuda)[:1], found.hip(entry.hip)[:1], strict=False):
            if cuda.is_tag and not hip.is_tag and entry.cuda not in tags:
                yield f"{entry.cuda} is a tag, but {entry.hip} is none"
            enum = hip_names.get(cuda.definition, "")
            if cuda.kind == hip.kind == "enumerator" and found.hip(enum):
                spellings = (enum, *found.hip(enum)[0].definition.split())
                if hip.definition not in spellings:
                    yield f"{entry.hip} is not a member of {enum}"


def argument_counts(declarations: Iterable[Declaration]) -> set[int]:
    return {
        count
        for declaration in declarations
        for overload in declaration.overloads
        for count in range(sum(not parameter.has_default for parameter in overload), len(overload) + 1)
    }


def check_argument_counts(names: list[Entry], found: Vendors) -> Iterator[str]:
    """A call that HIP would reject for its number of arguments needs a row in the table of calls."""
    known = words_in(ROOT / "lib/Mappings/arguments.calls")
    for entry in names:
        hip = found.hip(entry.hip)[:1]
        lost = argument_counts(found.cuda(entry.cuda)) - argument_counts(hip)
        if hip and lost and entry.cuda.removesuffix("_v2") not in known:
            yield f"{entry.hip} does not take {sorted(lost)} arguments as {entry.cuda} does"


def check_completeness(names: list[Entry], found: Vendors) -> Iterator[str]:
    listed = {entry.cuda for entry in names}
    for library in vendors.CUDA_HEADERS:
        for name in sorted(found.public_names(library) - listed):
            yield f"{name} ({library}) is neither mapped nor listed"


def check_headers(headers: list[Entry], found: Vendors) -> Iterator[str]:
    includes = {version: vendors.rocm_include(found.sdk, version) for version in found.rocms}
    for entry in (entry for entry in headers if entry.is_mapped):
        if entry.hip.startswith("hipshift/") and (ROOT / "lib/Headers" / entry.hip).exists():
            continue
        for version, include in includes.items():
            is_installed = (include / entry.hip).parent.exists()
            if is_installed and entry.since <= version and not (include / entry.hip).exists():
                yield f"ROCm {version} lacks {entry.hip}"
        if not any((include / entry.hip).exists() for include in includes.values()):
            yield f"no ROCm has {entry.hip}"

    for path in sorted(vendors.toolkit_headers(found.sdk)):
        is_kept = path.startswith("thrust/") and (includes["6.4"] / path).exists()
        if not is_kept and not find_header(headers, path):
            yield f"the header {path} is neither mapped nor listed"


CHECKS = (check_cuda_names, check_hip_names, check_types, check_argument_counts, check_completeness)
