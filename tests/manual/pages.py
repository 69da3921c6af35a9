"""The manual's pages, and their code blocks. docs/architecture.md says how a block is marked."""

import os
import re
import textwrap
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ASTAR_BUILD", ROOT / "build"))
PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md"))]

BLOCK = re.compile(
    r"(?:^ *<!-- (?P<mark>not run|first): (?P<note>[^\n]*) -->\n+)?"
    r"^ *```(?P<language>\S*) ?(?P<label>[^\n]*)\n(?P<text>.*?)^ *```$",
    re.DOTALL | re.MULTILINE,
)


class Block(NamedTuple):
    language: str
    label: str
    text: str
    first: str


def examples_in(page):
    return [
        Block(found["language"], found["label"], textwrap.dedent(found["text"]), found["note"] or "")
        for found in BLOCK.finditer(page)
        if found["language"] and found["mark"] != "not run"
    ]


def prose_of(file):
    return BLOCK.sub("", file.read_text(encoding="utf-8"))
