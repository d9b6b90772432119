import itertools
import os
import shutil
import signal
import subprocess
from pathlib import Path

COMMAND = ["hipshift", "translate", "tree", "-i", "-j1"]
PART = ["hipshift", "translate", "tree/b", "-i", "-j1"]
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


def run(command=COMMAND, environment=None):
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def at(step, **variables):
    return {**os.environ, "LD_PRELOAD": str(Path("interrupt.so").resolve()), "STEP": str(step), **variables}


def interrupted(step, command=COMMAND, **variables):
    return run(command, at(step, **variables))


def paused(step, command=COMMAND):
    process = subprocess.Popen(command, env=at(step, PAUSE="1"), stderr=subprocess.PIPE, text=True)
    assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
    return process


def finish(process):
    process.send_signal(signal.SIGCONT)
    said = process.communicate()[1]
    return process.returncode, said


def kill_at_each_step(command):
    for step in itertools.count(1):
        start()
        if interrupted(step, command).returncode == 0:
            return
        yield step


def undisturbed(*commands):
    start()
    assert all(run(command).returncode == 0 for command in commands)
    return read()


def assert_whole_and_resumable(why):
    now = read()
    assert all(now[name] in (SOURCES[name], expected[name]) for name in SOURCES), why
    # A tree that is half translated has a journal, and is never translated afresh.
    is_mixed = len({now[name] == text for name, text in SOURCES.items()}) > 1
    assert not is_mixed or ".hipshift-journal" in now, why
    assert run().returncode == 0, why
    assert read() == expected, why


expected = undisturbed(COMMAND)
assert all(expected[name] != text for name, text in SOURCES.items())

for steps in kill_at_each_step(COMMAND):
    assert_whole_and_resumable(f"killed at step {steps}")
assert steps > 2 * len(SOURCES)

failures = 0
for step in range(1, steps + 1):
    start()
    done = interrupted(step, FAIL="1")
    assert done.returncode == 0 or (done.returncode == 2 and "No space left" in done.stderr), step
    failures += done.returncode == 2
    assert_whole_and_resumable(f"disk full at step {step}")
assert failures > 2 * len(SOURCES)

start()
os.chmod("tree/b", 0o555)
# Root may write anywhere, unless it gives that right up.
done = run(["setpriv", "--bounding-set=-dac_override", *COMMAND] if os.geteuid() == 0 else COMMAND)
os.chmod("tree/b", 0o755)
assert done.returncode == 2 and "b/square.cu: error: cannot write" in done.stderr, done.stderr
assert all(read()[name] == text for name, text in SOURCES.items())
assert_whole_and_resumable("read-only")

renaming = [*COMMAND, "--rename"]
renamed = undisturbed(renaming)
for step in kill_at_each_step(renaming):
    assert run(renaming).returncode == 0 and read() == renamed, step

# A run on the whole tree finishes what one on a part began, and does not start afresh.
part_first = undisturbed(PART, COMMAND)
journals = 0
for step in kill_at_each_step(PART):
    if Path("tree/b/.hipshift-journal").exists():
        journals += 1
        assert run().returncode == 0 and read() == part_first, step
assert journals > 1

# The last file is saved at each step up to the one that replaces the file before it.
saved = SOURCES["b/vote.cu"] + "// saved\n"
for step in itertools.count(1):
    start()
    process = paused(step)
    is_late = read()["a/pool.h"] != SOURCES["a/pool.h"]
    Path("tree/b/vote.cu").write_text(saved)
    status, said = finish(process)
    assert status == 2 and "vote.cu: error: it changed during the translation" in said, (step, said)
    assert read() == {**expected, "b/vote.cu": saved}, step
    assert run().returncode == 0 and read()["b/vote.cu"] == expected["b/vote.cu"] + "// saved\n"
    if is_late:
        break

# The second of two runs waits, whether its folder is the same, below or above.
for first, second in (COMMAND, COMMAND), (COMMAND, PART), (PART, COMMAND):
    in_turn = undisturbed(first, second)
    start()
    running = paused(5, first)
    waiting = subprocess.Popen(second, stderr=subprocess.PIPE, text=True)
    note = waiting.stderr.readline()
    assert finish(running)[0] == 0 and finish(waiting)[0] == 0
    assert "waiting for another run" in note and read() == in_turn, note

if os.geteuid() == 0:
    start()
    os.chown("tree/a/pool.h", 1, 2)
    assert run().returncode == 0
    owner = os.stat("tree/a/pool.h")
    assert (owner.st_uid, owner.st_gid) == (1, 2)
