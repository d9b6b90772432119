"""session.py PROJECT: edits a file of samples/particles through `hipshift lsp`."""

import sys
from pathlib import Path

from editor import Editor, frame

project = Path(sys.argv[1])
(project / ".hipshift.yaml").write_text("version: 1\n")
path = project / "src/step.cu"
source = path.read_text() + "__global__ void vote(unsigned *p) { *p = __ballot_sync(~0u, *p); }\n"

editor = Editor()
assert editor.open(path, source)
assert editor.hover("__ballot_sync")
for end in range(0, len(source), len(source) // 6):
    editor.type(source[:end])
editor.type(source)
editor.apply(editor.actions("__ballot_sync", only=["quickfix"])[0])
editor.notify("textDocument/didSave", textDocument={"uri": editor.uri})
assert editor.apply(*editor.actions("vote", only=["source.translate"])) == []
editor.write(frame(b"{not json"))
assert "error" in editor.reply()
editor.notify("textDocument/didClose", textDocument={"uri": editor.uri})
editor.close()
