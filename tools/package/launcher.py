"""The wheel's Python package. It runs on Python 3.6, which RHEL 8 has."""

import os
import signal
import sys

# What `cmake --install` lays out. For find_package(hipshift), put it on CMAKE_PREFIX_PATH.
PREFIX = os.path.join(os.path.dirname(os.path.abspath(__file__)), "prefix")


def main() -> None:
    # Python ignores these, and the program and its children would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    program = os.path.join(PREFIX, "bin", "hipshift")
    os.execv(program, [program, *sys.argv[1:]])
