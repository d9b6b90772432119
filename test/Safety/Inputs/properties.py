"""properties.py SEEDS FOLDER..."""

import random
import re
import subprocess
import sys
from pathlib import Path

TOKEN = re.compile(
    rb"""(?P<blank>\s+|//[^\n]*|/\*.*?\*/)|R"\(.*?\)"|\w*"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
    rb"""|\.?\d(?:[eEpP][+-]|[\w.'])*|\w+|[-+*/%<>=!&|^:.#]+|.""",
    re.DOTALL,
)
DIRECTIVE = re.compile(rb"^([ \t]*#(?:\\\n|[^\n])*\n)", re.MULTILINE)
FINE_TOKEN = re.compile(rb"\w+|\S")


def tokens(text):
    """Without comments, and without the line splices that follow the layout."""
    words = (match[0] for match in TOKEN.finditer(text) if not match["blank"] and match[0] != b"\\")
    return FINE_TOKEN.findall(b" ".join(words))


def outside_directives(text, change):
    parts = DIRECTIVE.split(text)
    return b"".join(part if index % 2 else change(part) for index, part in enumerate(parts))


def reformatted(text, dice):
    def gap():
        return dice.choice([b" ", b" ", b"  ", b"\t", b"\n", b"\n\n    ", b" /* cudaFree */ "])

    def change(code):
        # A macro may make a string of `a.b`, in which blanks would show.
        words = (m for m in TOKEN.finditer(code) if not m["blank"])
        spaced = (m[0] if b"." in code[m.end() - 1 : m.end() + 1] else m[0] + gap() for m in words)
        return b"".join(spaced) + b"\n"

    return outside_directives(text, change)


def marked(text, dice):
    """Gives each statement a comment of bytes in no encoding, and each line CRLF."""

    def mark(match):
        noise = bytes(dice.randrange(128, 256) for _ in range(6))
        return b"; /*@" + noise + b"@*/" if match[0] == b";" else match[0]

    return outside_directives(text, lambda code: TOKEN.sub(mark, code)).replace(b"\n", b"\r\n")


def translate(name, sources, *flags):
    Path(name).mkdir()
    for file, text in sources.items():
        Path(name, file).write_bytes(text)
    done = subprocess.run(["hipshift", "translate", name, "-i", *flags], capture_output=True)
    assert done.returncode in (0, 1) and b"not translated" not in done.stderr, done.stderr
    return {file: Path(name, file).read_bytes() for file in sources}


def require(holds, what):
    if not holds:
        failures.append(what)


failures = []
paths = [path for folder in sys.argv[2:] for path in sorted(Path(folder).glob("*.cu*"))]
originals = {path.name: path.read_bytes() for path in paths}
expected = translate("plain", originals)
assert sum(expected[file] != text for file, text in originals.items()) > 80

for seed in range(int(sys.argv[1])):
    dice = random.Random(seed)
    for vary in (reformatted, marked):
        name = f"{vary.__name__}{seed}"
        inputs = {file: vary(text, dice) for file, text in originals.items()}
        outputs = translate(name, inputs)
        again = translate(name + "-again", outputs, "--assume-cuda")
        for file, output in outputs.items():
            require(again[file] == output, f"{name}/{file}: a second run changes it")
            require(tokens(output) == tokens(expected[file]), f"{name}/{file}: its tokens differ")
            if vary is marked:
                marks = [re.findall(rb"/\*@.*?@\*/", text) for text in (inputs[file], output)]
                require(marks[0] == marks[1], f"{name}/{file}: it lost bytes")
                require(not re.search(rb"(?<!\r)\n", output), f"{name}/{file}: its line ends are mixed")

sys.exit("\n".join(failures) or None)
