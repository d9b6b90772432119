"""Saves a tree's sources again with a BOM, CRLF, a Latin-1 comment and no last newline."""

import sys
from pathlib import Path

for folder in ("src", "include", "vendor"):
    for path in Path(sys.argv[1], folder).iterdir():
        text = path.read_bytes() + b"// na\xefve caf\xe9"
        path.write_bytes(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"))
