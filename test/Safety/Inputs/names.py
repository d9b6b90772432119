import json
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

FOLDER = "a 'b' \"c\" $(touch hit) `touch hit`"
NAMES = ["-rf.cu", "two words.cu", 'it\'s "quoted".cu', "$HOME;touch hit.cu", "100%,a:b.cu", "caf\u00e9\\.cu"]
SOURCE = """#include <cstdio>
__global__ void vote(unsigned *out) { *out = __ballot_sync(~0u, 1); }
int main() { std::printf("%d\\n", cudaDeviceSynchronize()); }
"""


def run(*words, status=0, **options):
    done = subprocess.run(words, capture_output=True, text=True, **options)
    assert done.returncode == status, (words, done.stdout, done.stderr)
    return done


def read(folder):
    files = (p for p in Path(folder).rglob("*") if p.is_file())
    return {p.relative_to(folder): p.read_text() for p in files if not {".git", ".hipshift"} & set(p.parts)}


Path(FOLDER).mkdir()
for name in NAMES:
    Path(FOLDER, name).write_text(SOURCE)

compiled = run("hipshift", "translate", FOLDER, "-o", "out $x", "--compile", "--arch=gfx942")
assert f"{len(NAMES)} of {len(NAMES)} files compile" in compiled.stderr

shutil.copytree(FOLDER, "patched")
run("git", "init", "-q", "patched")
run("git", "-C", "patched", "apply", input=run("hipshift", "translate", "patched", "--diff").stdout)
assert read("patched") == read("out $x")

for name in NAMES:
    Path("patched", name).write_text("#include <cudnn.h>\n")
report = run("hipshift", "check", ".", "--format=json", cwd="patched", status=1).stdout
assert all(json.dumps(name, ensure_ascii=False) in report for name in NAMES)
report = run("hipshift", "check", ".", "--format=sarif", cwd="patched", status=1).stdout
places = (result["locations"][0] for result in json.loads(report)["runs"][0]["results"])
uris = {unquote(place["physicalLocation"]["artifactLocation"]["uri"]) for place in places}
assert {uri.rpartition("/")[2] for uri in uris} == set(NAMES)

simulated = ["--runs=amd", "--arch=gfx942", "--amd-device=simulator", "--self-check"]
assert "6 of 6 programs passed" in run("hipshift", "verify", FOLDER, *simulated).stdout
assert not list(Path().rglob("hit")) and not list(Path().rglob("hit.cu"))
