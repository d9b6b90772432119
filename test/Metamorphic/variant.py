"""Chooses a seed's respellings, and writes a program with any subset of them."""

import random
import re
from typing import NamedTuple

from forms import FORMS, Form
from sites import Finder, Site
from syntax import Source

# Every program has many API calls and scalars, which would crowd out the rest. Other topics weigh 4.
WEIGHTS = {"api": 1, "launch": 1, "scalar": 1, "move": 2}


class Respelling(NamedTuple):
    # Starts each name that it adds, so that a diagnostic's line tells which respellings stand there.
    name: str
    site: Site
    form: Form
    # Where `HEAD` ends and `TAIL` starts.
    cut: int


def fits(source: Source, site: Site, form: Form, earlier: list[Respelling]) -> bool:
    if "SPACE" in form.declaration and source.space.get(site.start) is None:
        return False
    start, end = next(each for each in source.declarations if each[0] <= site.start < each[1])
    text = " ".join(source.words[start:end])
    # C++17 cannot capture a structured binding, and a reference has another decltype than its object.
    if "[&]" in form.use and re.search(r"auto &* ?\[", text) and site.shape != "kernel body":
        return False
    if "auto &$3" in form.use and "decltype" in text:
        return False
    # A qualified name would miss the overloads that the directive brings.
    if "::$" in form.use and "using namespace std" in source.text:
        return False
    # A name that moves out to the top level must mean the same there.
    is_local = re.search(rf"\bnamespace\b|using [\w :]* {re.escape(source.words[site.start])} ;", text)
    if is_local and "$" in form.declaration and site.shape not in ("scalar type", "type"):
        return False
    same_code = [each.site for each in earlier if (each.site.start, each.site.end) == (site.start, site.end)]
    return not (form.innermost and same_code)


def choose(source: Source, rng: random.Random, count: int) -> list[Respelling]:
    topics: dict[str, list[Site]] = {}
    for site in Finder(source).sites():
        topics.setdefault(site.topic, []).append(site)
    chosen: list[Respelling] = []
    for _ in range(count if topics else 0):
        [sites] = rng.choices(list(topics.values()), [WEIGHTS.get(topic, 4) for topic in topics])
        site = rng.choice(sites)
        for _ in range(rng.choice([1, 1, 2, 3])):
            form = rng.choice(FORMS[site.shape])
            if fits(source, site, form, chosen):
                cut = rng.randrange(1, max(2, len(source.words[site.start])))
                chosen.append(Respelling(f"rs{len(chosen)}_", site, form, cut))
    return chosen


class Writer:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.headers: dict[str, str] = {}
        self.declarations: list[str] = []

    def files(self, name: str, respellings: list[Respelling]) -> dict[str, str]:
        """The program's text, and that of each new header."""
        text, offset = "", 0
        for start, end in self.source.declarations:
            code = self.code(start, end, respellings)
            text += self.source.text[offset : self.source.spans[start][0]]
            text += "".join(f"\n{each}\n" for each in self.declarations) + code
            self.declarations.clear()
            offset = self.source.spans[end - 1][1]
        return {name: text + self.source.text[offset:], **self.headers}

    def code(self, start: int, end: int, respellings: list[Respelling]) -> str:
        """A range of tokens, with the respellings that lie in it."""
        if start == end:
            return ""
        inside = [each for each in respellings if start <= each.site.start and each.site.end <= end]
        text, spans = self.source.text, self.source.spans
        if not inside:
            return text[spans[start][0] : spans[end - 1][1]]
        # The first and widest; of several on the same code, the one chosen last.
        outer = min(reversed(inside), key=lambda each: (each.site.start, -each.site.end))
        inside.remove(outer)
        site = outer.site
        result = text[spans[start][0] : spans[site.start][0]] + self.apply(outer, inside)
        if site.end < end:
            result += text[spans[site.end - 1][1] : spans[site.end][0]] + self.code(site.end, end, inside)
        return result

    def apply(self, respelling: Respelling, others: list[Respelling]) -> str:
        name, site, form, cut = respelling
        word = self.source.words[site.start]
        values = {
            "@": name,
            "SPACE": self.source.space.get(site.start),
            "HEAD": word[:cut],
            "TAIL": word[cut:],
        }
        if site.parts:
            values |= {f"${n}": self.code(*part, others) for n, part in enumerate(site.parts, 1)}
        else:
            values["$"] = self.code(site.start, site.end, others)
        if "HELPERS" in form.use + form.header:
            values["HELPERS"] = "\n".join(self.declarations)
            self.declarations.clear()

        def fill(template: str) -> str:
            return re.sub(r"@|SPACE|HEAD|TAIL|HELPERS|\$[1-3]?", lambda match: values[match[0]], template)

        if form.declaration:
            self.declarations.append(fill(form.declaration))
        if form.header:
            self.headers[fill(form.use).split('"')[1]] = fill(form.header) + "\n"
        return fill(form.use)
