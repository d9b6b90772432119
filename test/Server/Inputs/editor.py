"""A small editor that drives `hipshift lsp`."""

import json
import re
import subprocess
from pathlib import Path

ACTIONS = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}, "isPreferredSupport": True}
MODERN = {"textDocument": {"codeAction": ACTIONS, "hover": {"contentFormat": ["markdown"]}}}


def frame(body):
    if not isinstance(body, bytes):
        body = json.dumps({"jsonrpc": "2.0", **body}, ensure_ascii=False).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def command_line(*arguments, text=None):
    run = subprocess.run(
        ["hipshift", "translate", *arguments], input=text and text.encode(), capture_output=True
    )
    assert run.returncode < 2, run.stderr
    return run.stdout.decode()


class Editor:
    def __init__(self, capabilities=None, start=True):
        self.server = subprocess.Popen(
            ["hipshift", "lsp", "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.published = []
        self.version = 0
        if start:
            reply = self.request("initialize", capabilities=MODERN | (capabilities or {}))
            self.encoding = reply["result"]["capabilities"]["positionEncoding"]

    def write(self, data):
        self.server.stdin.write(data)
        self.server.stdin.flush()

    def read(self):
        length = int(self.server.stdout.readline().split(b":")[1])
        self.server.stdout.readline()
        message = json.loads(self.server.stdout.read(length))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published.append(message["params"])
        return message

    def reply(self):
        while "id" not in (message := self.read()):
            pass
        return message

    def request(self, method, **params):
        self.write(frame({"id": 1, "method": method, "params": params}))
        return self.reply()

    def notify(self, method, **params):
        self.write(frame({"method": method, "params": params}))

    def diagnostics(self):
        while not (
            (params := self.read().get("params", {})).get("uri") == self.uri
            and params["version"] == self.version
        ):
            pass
        return params["diagnostics"]

    def open(self, name, text):
        self.uri, self.text = Path(name).absolute().as_uri(), text
        self.version += 1
        item = {"uri": self.uri, "languageId": "cuda", "version": self.version, "text": text}
        self.notify("textDocument/didOpen", textDocument=item)
        return self.diagnostics()

    def change(self, text):
        self.text = text
        self.version += 1
        document = {"uri": self.uri, "version": self.version}
        params = {"textDocument": document, "contentChanges": [{"text": text}]}
        return frame({"method": "textDocument/didChange", "params": params})

    def type(self, text):
        self.write(self.change(text))
        return self.diagnostics()

    def units(self):
        return ("utf-8", 1) if self.encoding == "utf-8" else ("utf-16-le", 2)

    def position(self, index):
        lines = re.split("\r\n|\r|\n", self.text[:index])
        codec, width = self.units()
        return {"line": len(lines) - 1, "character": len(lines[-1].encode(codec)) // width}

    def index(self, position):
        start = [0, *(m.end() for m in re.finditer("\r\n|\r|\n", self.text))][position["line"]]
        codec, width = self.units()
        before = self.text[start:].encode(codec)[: position["character"] * width]
        return start + len(before.decode(codec))

    def under(self, item):
        return self.text[self.index(item["range"]["start"]) : self.index(item["range"]["end"])]

    def actions(self, at, select=False, **context):
        start = self.text.index(at)
        part = {"start": self.position(start), "end": self.position(start + select * len(at))}
        document = {"uri": self.uri}
        return self.request(
            "textDocument/codeAction", textDocument=document, range=part, context=context
        )["result"]

    def hover(self, at):
        position = self.position(self.text.index(at))
        result = self.request(
            "textDocument/hover", textDocument={"uri": self.uri}, position=position
        )["result"]
        return result and result["contents"]["value"]

    def apply(self, action):
        text = self.text
        for edit in reversed(action["edit"]["changes"][self.uri]):
            start, end = (self.index(edit["range"][key]) for key in ("start", "end"))
            text = text[:start] + edit["newText"] + text[end:]
        if "command" in action:
            assert "error" not in self.request("workspace/executeCommand", **action["command"])
        return self.type(text)

    def close(self):
        assert self.request("shutdown")["result"] is None
        self.notify("exit")
        assert self.server.wait() == 0
