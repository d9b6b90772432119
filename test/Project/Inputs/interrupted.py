"""Interrupts an update at each of its steps, and checks what the next run makes of it."""

import itertools
import os
import shutil
import subprocess
from pathlib import Path

COMMAND = ["hipshift", "translate", "up", "-o", "port", "-j1"]


def write(folder, files):
    shutil.rmtree(folder, ignore_errors=True)
    for name, text in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text)


def read(folder):
    files = (p for p in Path(folder).rglob("*") if p.is_file() and ".hipshift" not in p.parts)
    return {str(p.relative_to(folder)): p.read_text() for p in files}


def run(*flags, command=COMMAND, **variables):
    environment = {**os.environ, **variables}
    return subprocess.run([*command, *flags], env=environment, capture_output=True).returncode


def interrupted(step, *flags, **options):
    return run(*flags, LD_PRELOAD=str(Path("interrupt.so").resolve()), STEP=str(step), **options)


def upstream(version):
    text = f"int first = {version};\n\nint middle;\n\nint last;\n"
    return {"edited.cu": text, "plain.h": text, f"only{version}/a.h": "", "deleted.h": text}


def start():
    """A port of version 1 with hand edits, and version 2 upstream."""
    shutil.rmtree("port", ignore_errors=True)
    shutil.copytree("start", "port")
    write("up", upstream(2))


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def edit_and_update():
    """Whatever the state of the tree, a further edit and version 3 merge cleanly."""
    for name in ("edited.cu", "edited.hip", "plain.h"):
        if (path := Path("port", name)).exists():
            edit(path, "int last", "long last")
    write("up", upstream(3))
    assert run("--rename") == 0
    return read("port")


write("up", upstream(1))
assert run() == 0
edit(Path("port/edited.cu"), "int middle", "long middle")
Path("port/deleted.h").unlink()
os.rename("port", "start")

start()
old = read("port")
assert run("--rename") == 0
new = read("port")
final = edit_and_update()
assert "first = 3;\n\nlong middle;\n\nlong last" in final["edited.hip"]
assert sorted(final) == ["edited.hip", "only3/a.h", "plain.h"]

for steps in itertools.count(1):
    start()
    if interrupted(steps, "--rename") == 0:
        break
    assert set(read("port").values()) <= {*old.values(), *new.values()}, steps
    assert edit_and_update() == final, steps
assert steps > 10

for step in range(1, steps):
    start()
    assert interrupted(step, "--rename", FAIL="1") in (0, 2), step
    assert edit_and_update() == final, step

# A first run leaves no trace of having been killed.
shutil.rmtree("port")
assert run() == 0
os.rename("port", "whole")
for step in itertools.count(1):
    shutil.rmtree("port", ignore_errors=True)
    if interrupted(step) == 0:
        break
    assert run() == 0
    subprocess.run(["diff", "-r", "whole", "port"], check=True)

start()
runs = [subprocess.Popen([*COMMAND, "--rename"], stderr=subprocess.DEVNULL) for _ in range(6)]
assert [each.wait() for each in runs] == [0] * 6
assert read("port") == new

# Renaming in place: a second run finishes the job.
in_place = ["hipshift", "translate", "up", "-i", "--rename", "-j1"]
runtime = "#include <cuda_runtime.h>\n"
shuffle = "__device__ int next(int v) { return __shfl_down_sync(FULL, v, 1); }\n"
sources = {
    "a.cu": runtime + '#include "b.cu"\n',
    "b.cu": runtime + "#define FULL 0xffffffff\n",
    "c.cu": runtime + '#include "a.cu"\n' + shuffle,
}
write("up", sources)
assert run(command=in_place) == 0
renamed = read("up")
for step in itertools.count(1):
    write("up", sources)
    if interrupted(step, command=in_place) == 0:
        break
    assert run(command=in_place) == 0
    assert {k: v for k, v in read("up").items() if not k.startswith(".")} == renamed, step
assert step > 6
