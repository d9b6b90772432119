"""Reports for whoever edits the tables. They need judgment, so no test runs them."""

import re
from collections.abc import Iterator
from pathlib import Path

from checks import Vendors
from declarations import Parameter
from tables import Entry


def differing_signatures(names: list[Entry], found: Vendors) -> Iterator[str]:
    """The overloads of mapped functions that HIP lacks, once their parameters' types are mapped."""
    hip_names = {entry.cuda: entry.hip for entry in names if entry.is_mapped and entry.kind == "types"}

    def resolve(word: re.Match[str]) -> str:
        name = hip_names.get(word[0], word[0])
        return next((hip.definition for hip in found.hip(name) if hip.kind == "type"), "") or name

    def spell(overload: tuple[Parameter, ...]) -> str:
        text = ", ".join(re.sub(r"\w+", resolve, parameter.type) for parameter in overload)
        return re.sub(r"\b(struct|enum) | (?=\*)", "", text)

    for entry in names:
        hip = {spell(overload) for found_hip in found.hip(entry.hip) for overload in found_hip.overloads}
        cuda = {spell(overload) for found_cuda in found.cuda(entry.cuda) for overload in found_cuda.overloads}
        if hip and cuda - hip:
            yield from (f"- {entry.cuda}({overload})" for overload in sorted(cuda - hip))
            yield from (f"+ {entry.hip}({overload})" for overload in sorted(hip))


def misdated_names(names: list[Entry], release: str, include: Path) -> Iterator[str]:
    """The names whose first release disagrees with the headers of one release."""
    headers = (file for file in include.rglob("*.h*") if "nvidia_detail" not in file.parts)
    code = "".join(
        re.sub(r"/\*.*?\*/|//[^\n]*", "", file.read_text(errors="ignore"), flags=re.S) for file in headers
    )
    words = set(re.findall(r"\w+", code))
    for entry in names:
        if entry.is_mapped and not entry.header and (entry.hip in words) != (entry.since <= release):
            state = "has" if entry.hip in words else "lacks"
            yield f"{entry.library}: {entry.hip} is listed from {entry.since}; {release} {state} it"
