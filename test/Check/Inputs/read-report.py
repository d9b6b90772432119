"""Prints the text that each finding of a report marks, and applies its fixes."""

import json
import sys
from pathlib import Path
from urllib.parse import unquote

import jsonschema


def read_sarif(log, schema):
    jsonschema.validate(log, schema, format_checker=jsonschema.FormatChecker())
    (run,) = log["runs"]
    assert run["columnKind"] == "utf16CodeUnits"
    root = unquote(run["originalUriBaseIds"]["%SRCROOT%"]["uri"]).removeprefix("file://")
    encodings = {each["location"]["uri"]: each["encoding"] for each in run["artifacts"]}
    for result in run["results"]:
        rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
        assert rule["id"] == result["ruleId"] and rule["help"]["markdown"]
        place = result["locations"][0]["physicalLocation"]
        uri = place["artifactLocation"]["uri"]
        text = Path(root, unquote(uri)).read_bytes().decode(encodings[uri]).removeprefix("\ufeff")
        begin, end = offsets(text, place["region"])
        print(uri, result["ruleId"], f"<{text[begin:end]}>")
        for change in result["fixes"][0]["artifactChanges"][0]["replacements"]:
            begin, end = offsets(text, change["deletedRegion"])
            text = text[:begin] + change["insertedContent"]["text"] + text[end:]
        print(ascii(text))


def offsets(text, region):
    lines = text.splitlines(keepends=True)
    for side in ("start", "end"):
        row, column = region[f"{side}Line"] - 1, region[f"{side}Column"] - 1
        before = lines[row].encode("utf-16-le")[: 2 * column].decode("utf-16-le")
        yield len("".join(lines[:row]) + before)


def read_json(report):
    assert (report["version"], report["tree"], report["passed"]) == (1, "hip", False)
    assert report["summary"]["errors"] == len(report["findings"])
    for finding in report["findings"]:
        text = Path(finding["file"]).read_bytes()
        line = text.removeprefix(b"\xef\xbb\xbf").splitlines()[finding["line"] - 1]
        marked = line[finding["column"] - 1 : finding["endColumn"] - 1].decode()
        print(finding["file"], finding["rule"], f"<{marked}>")
        for edit in reversed(finding["fix"]["edits"]):
            end = edit["offset"] + edit["length"]
            text = text[: edit["offset"]] + edit["text"].encode() + text[end:]
        print(text)


report = json.load(sys.stdin)
if len(sys.argv) > 1:
    read_sarif(report, json.loads(Path(sys.argv[1]).read_text()))
else:
    read_json(report)
