"""Merges random edits of text files through an output tree."""

import random
import re
import subprocess
from collections import Counter
from pathlib import Path

random.seed(1)


def edited(lines, tag):
    lines = list(lines)
    for count in range(random.randint(1, 3)):
        at = random.randint(0, len(lines))
        new = [f"{tag} {count} {n}\n" for n in range(random.randint(0, 2))]
        lines[at : at + random.randint(0, 2)] = new
    return lines


def write(folder, texts):
    Path(folder).mkdir(exist_ok=True)
    for index, lines in enumerate(texts):
        Path(folder, f"{index}.txt").write_text("".join(lines))


def translate():
    return subprocess.run(["hipshift", "translate", "up", "-o", "port"], capture_output=True)


# With repeated lines there are several right answers, so only the first half must equal git's.
distinct = [[f"line {n}\n" for n in range(random.randint(0, 30))] for _ in range(150)]
repeated = [random.choices(["{\n", "}\n", "\n", "x;\n"], k=30) for _ in range(150)]
bases = distinct + repeated
mine = [edited(base, "mine") for base in bases]
theirs = [edited(base, "theirs") for base in bases]
write("up", bases)
Path("up/a.cu").touch()
assert translate().returncode == 0
for folder, texts in {"base": bases, "mine": mine, "port": mine, "up": theirs}.items():
    write(folder, texts)
report = translate().stderr.decode()

outcomes = Counter()
for index in range(len(bases)):
    name = f"{index}.txt"
    merged = Path("port", name).read_text()
    conflicts = "<<<<<<<" in merged
    outcomes[conflicts] += 1
    assert conflicts == (f"port/{name}:" in report), name
    for tag, side in {"mine": mine[index], "theirs": theirs[index]}.items():
        assert re.findall(f"{tag}.*\n", merged) == [n for n in side if n.startswith(tag)], name
    if index < len(distinct):
        command = ["git", "merge-file", "-p", f"mine/{name}", f"base/{name}", f"up/{name}"]
        git = subprocess.run(command, capture_output=True, text=True)
        assert conflicts == (git.returncode > 0), name
        assert conflicts or merged == git.stdout, name
assert min(outcomes[True], outcomes[False]) > 50
