"""The manual's Markdown, taken apart."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in ROOT.glob("docs/*.md"))]
GUIDES = [page for page in PAGES if Path(page).stem not in ("reference", "figures", "architecture")]

_FENCED = re.compile(r"^( *)```(\S*) *(\S*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Block:
    language: str
    text: str
    #: The file to save it as: a comment on its first line, else the fence's second word.
    file: str | None

    @property
    def is_console(self):
        return self.language == "console"

    def commands(self):
        """Each line after `$ `, with the output that is shown below it."""
        before, *entries = re.split(r"^\$ ", self.text, flags=re.MULTILINE)
        assert not before, f"a console block starts with a command, not with {before!r}"
        return [entry.partition("\n")[::2] for entry in entries]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks_of(page):
    found = []
    for _, language, named, text in _FENCED.findall(text_of(page)):
        comment = re.match(r"# (\S+\.\w+)\n", text)
        found.append(Block(language, text, comment[1] if comment else named or None))
    return found


def prose_of(page):
    return _FENCED.sub("", text_of(page))


def section(page, heading):
    """Down to the next heading of any level."""
    (text,) = re.findall(rf"^#+ {re.escape(heading)}\n(.*?)(?=^#|\Z)", prose_of(page), re.M | re.S)
    return text


def rows(text):
    """The cells of each table's rows, but for its header."""
    tables = re.findall(r"^\|[-|]+\n((?:\|.*\n)+)", text, re.MULTILINE)
    lines = "".join(tables).splitlines()
    return [[cell.strip() for cell in line[1:-1].split("|")] for line in lines]


def code_in(text):
    return re.findall(r"`([^`]+)`", text)
