import itertools
import os
import shutil
import subprocess
from pathlib import Path

COMMAND = ["hipshift", "translate", "tree", "-i", "-j1"]
SOURCES = {
    "a/pool.h": "#include <cuda_runtime.h>\ncudaError_t release(void *);\n",
    "b/square.cu": '#include "../a/pool.h"\ncudaError_t release(void *p) { return cudaFree(p); }\n',
    "b/vote.cu": "__global__ void vote(int *out) { *out = __ballot_sync(~0u, *out); }\n",
}


def start():
    shutil.rmtree("tree", ignore_errors=True)
    for name, text in SOURCES.items():
        Path("tree", name).parent.mkdir(parents=True, exist_ok=True)
        Path("tree", name).write_text(text)


def read():
    return {str(p.relative_to("tree")): p.read_text() for p in Path("tree").rglob("*") if p.is_file()}


def run(prefix=(), **variables):
    environment = {**os.environ, **variables}
    return subprocess.run([*prefix, *COMMAND], env=environment, capture_output=True, text=True)


def interrupted(step, **options):
    return run(LD_PRELOAD=str(Path("interrupt.so").resolve()), STEP=str(step), **options)


def assert_whole_and_resumable(why):
    now = read()
    assert all(now[name] in (SOURCES[name], expected[name]) for name in SOURCES), why
    # A tree that is half translated has a journal, and is never translated afresh.
    is_mixed = len({now[name] == text for name, text in SOURCES.items()}) > 1
    assert not is_mixed or ".hipshift-journal" in now, why
    assert run().returncode == 0, why
    assert read() == expected, why


start()
assert run().returncode == 0
expected = read()
assert all(expected[name] != text for name, text in SOURCES.items())

for steps in itertools.count(1):
    start()
    if interrupted(steps).returncode == 0:
        break
    assert_whole_and_resumable(f"killed at step {steps}")
assert steps > 2 * len(SOURCES)

failures = 0
for step in range(1, steps):
    start()
    done = interrupted(step, FAIL="1")
    assert done.returncode == 0 or (done.returncode == 2 and "No space left" in done.stderr), step
    failures += done.returncode == 2
    assert_whole_and_resumable(f"disk full at step {step}")
assert failures > 2 * len(SOURCES)

start()
os.chmod("tree/b", 0o555)
# Root may write anywhere, unless it gives that right up.
done = run(["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else [])
os.chmod("tree/b", 0o755)
assert done.returncode == 2 and "b/square.cu: error: cannot write" in done.stderr, done.stderr
assert all(read()[name] == text for name, text in SOURCES.items())
assert_whole_and_resumable("read-only")

for _ in range(5):
    start()
    runs = [subprocess.Popen(COMMAND, stderr=subprocess.DEVNULL) for _ in range(4)]
    assert [each.wait() for each in runs] == [0] * 4
    assert read() == expected
