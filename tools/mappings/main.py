#!/usr/bin/python3
"""Checks and documents the tables in lib/Mappings. It needs Debian's python3-clang-22."""

import argparse
import sys
from pathlib import Path

import checks
import coverage_page
import reviews
import tables
import vendors


def check(names: list[tables.Entry], headers: list[tables.Entry], found: checks.Vendors) -> int:
    listed = {entry.cuda for entry in names}
    for library in vendors.CUDA_HEADERS:
        public = found.public_names(library)
        share = len(public - listed) / len(public)
        print(f"{library}: {len(public)} names, {share:.1%} neither mapped nor listed")
    unchecked = sum(entry.table in checks.UNCHECKED_TABLES for entry in names)
    print(f"{unchecked} names of older Toolkits and of NCCL have no CUDA header to be checked against")

    complaints = [*checks.check_entries(names), *checks.check_headers(headers, found)]
    complaints += [complaint for run in checks.CHECKS for complaint in run(names, found)]
    for complaint in complaints:
        print(f"error: {complaint}")
    return 1 if complaints else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--tables", type=Path, default=tables.ROOT / "lib/Mappings", help="the tables' folder"
    )
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("page", help="print docs/api-coverage.md")
    commands.add_parser("check", help="hold the tables against the SDKs").add_argument("sdk", type=Path)
    commands.add_parser("signatures", help="list differing signatures").add_argument("sdk", type=Path)
    dates = commands.add_parser("dates", help="compare first releases with one release's headers")
    dates.add_argument("release")
    dates.add_argument("include", type=Path)
    arguments = parser.parse_args()

    names, headers = tables.read_names(arguments.tables), tables.read_headers(arguments.tables)
    if arguments.command == "check":
        return check(names, headers, checks.Vendors.read(arguments.sdk))
    if arguments.command == "page":
        print(coverage_page.render(names, headers), end="")
    elif arguments.command == "signatures":
        print(*reviews.differing_signatures(names, checks.Vendors.read(arguments.sdk)), sep="\n")
    else:
        print(*reviews.misdated_names(names, arguments.release, arguments.include), sep="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
