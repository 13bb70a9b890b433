"""Finds the keys that are meant for an address, and no others."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from pytest_memops._util.environment import read_dotenv
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import read_text, shown
from pytest_memops._util.secrets import add_secrets

KEY_VARIABLES = (
    "LLM_API_KEY",
    "MEMTENSOR_API_KEY",
    "OPENAI_API_KEY",
    "ANTHROPIC_API_KEY",
    "API_KEY",
)
KEY_FILES = ("api.md", "key.md")
MEMOS_KEY_FILE = "memos_api.md"

_SHELL, _DOTENV = "the environment", ".env"
#: Where each vendor serves. Any other is at the domain that bears its name.
_DOMAINS = {
    "OPENAI": ("openai.com",),
    "ANTHROPIC": ("anthropic.com",),
    "CLAUDE": ("anthropic.com",),
    "MEMTENSOR": ("memtensor.cn", "memt.ai", "openmem.net"),
    "MEMOS": ("memtensor.cn", "memt.ai", "openmem.net"),
    "EVEROS": ("evermind.ai",),
    "AZURE": ("azure.com",),
    "AWS": ("amazonaws.com", "api.aws"),
    "GEMINI": ("googleapis.com",),
    "GOOGLE": ("googleapis.com",),
    "DASHSCOPE": ("aliyuncs.com",),
    "DEEPSEEK": ("deepseek.com",),
    "GITHUB": ("github.ai", "github.com"),
    "GROQ": ("groq.com",),
    "HF": ("huggingface.co",),
    "MISTRAL": ("mistral.ai",),
    "OPENROUTER": ("openrouter.ai",),
    "XAI": ("x.ai",),
}
#: Tokens that say whose they are, even with no name beside them.
_PREFIXES = {"hf_": "HF", "ghp_": "GITHUB", "github_pat_": "GITHUB", "AKIA": "AWS"}
#: A name that says only that this is a key, such as API_KEY, KEY_2 or MY_LLM_KEY.
_PLAIN_NAME = re.compile(r"(?:(?:LLM|MODEL|GATEWAY|PROXY|MY|SOME|API)_?)*KEYS?_?\d*|LLM_\w+")
#: A name such as TEAM_KEY, which is more likely a label than a service.
_LABEL = re.compile(r"(?!SECRET|PRIVATE|ACCESS|SSH|SIGNING|ENCRYPTION)[A-Z\d]+_KEY_?\d*|KEY_\w+")

_KEY = re.compile(r"[A-Za-z0-9][\w.+/~:|-]*(?<!:)=*", re.ASCII)
_KEY_NAME = re.compile("KEY|TOKEN(?!S)")
_ASSIGNMENT = re.compile(r"(?:export\s+|set\s+|\$env:)?(\w+)\s*(?:=|:\s)\s*([^=\s].*)")
_DECORATION = re.compile(r"^(?:[-*+]|\d+\.)\s+|\s#.*")


@dataclass(frozen=True)
class Key:
    value: str = field(repr=False)
    #: Empty for a key that stands alone on its line.
    name: str
    place: str
    #: Its line, in a key file.
    line: int | None = None

    @property
    def source(self) -> str:
        """Where the user would look for it, in words."""
        if self.line:
            return self.place
        return self.name if self.place == _SHELL else f"{self.name} in {self.place}"


class Keyring:
    """The keys in the environment and the project's files, sorted by whether they fit a URL."""

    def __init__(
        self, environment: Mapping[str, str], root: Path, url_variable: str, url: str
    ) -> None:
        add_secrets_of_key_files(root)
        dotenv = read_dotenv(root)
        shell = {
            name: value
            for name, value in environment.items()
            if value != dotenv.get(name) or os.environ.get(name, "").strip()
        }
        self._places = {_SHELL: shell, _DOTENV: dotenv}
        self._environment, self._root = environment, root
        self._url_variable, self._url = url_variable, url
        # By value, since a conftest or an editor may have copied `.env` into the environment.
        self._is_projects_url = url_variable in dotenv and self._is_address(dotenv[url_variable])
        #: The sources of keys that were passed over, as being for another address.
        self.withheld: list[str] = []

    def choose(self, variables: Sequence[str], files: Sequence[str]) -> list[Key]:
        """Return the keys of the first variable or file that has any for the address."""
        offers = [keys for name in variables for keys in self._in_variable(name)]
        if any(keys[0].name == "LLM_API_KEY" for keys in offers):
            # A name as vague as this may be the application's own.
            offers = [keys for keys in offers if keys[0].name != "API_KEY"]
        if self._is_projects_url:
            offers.sort(key=lambda keys: keys[0].place == _SHELL)
        if not offers or (self._is_projects_url and offers[0][0].place == _SHELL):
            in_files = next(filter(None, map(self._in_file, files)), [])
            # A page of prose that happens to be called api.md does not outrank a variable.
            if not offers or (in_files and all(_looks_real(key.value) for key in in_files)):
                offers = [in_files]
        for key in offers[0]:
            _check(key, self._root)
        return list({key.value: key for key in offers[0]}.values())

    def is_vendor(self, vendor: str, beside: Mapping[str, str]) -> bool:
        """Return whether the address is the vendor's, or the one in the vendor's own variable."""
        variable = f"{vendor}_BASE_URL"
        if self._is_address(beside.get(variable) or self._environment.get(variable, "")):
            return True
        host = urlsplit(self._url).hostname or ""
        if vendor in _DOMAINS:
            return any(f".{host}".endswith(f".{domain}") for domain in _DOMAINS[vendor])
        return host.split(".")[-2:-1] == [vendor.lower()]

    def _in_variable(self, name: str) -> Iterator[list[Key]]:
        for place, variables in self._places.items():
            values = variables.get(name, "").replace(",", " ").split()
            keys = [Key(value, name, place) for value in values]
            if not keys:
                continue
            if name in ("LLM_API_KEY", "API_KEY") or _vendor(name) == _vendor(self._url_variable):
                # A key that stands beside a URL is for that URL, even if another overrides it.
                own_url = variables.get(self._url_variable)
                is_meant = own_url is None or self._is_address(own_url)
            else:
                is_meant = self.is_vendor(_vendor(name), variables)
            if is_meant:
                yield keys
            else:
                self.withheld.append(keys[0].source)

    def _in_file(self, name: str) -> list[Key]:
        keys, settings = _read_key_file(self._root / name)
        meant, labelled = [], []
        for key in keys:
            vendor = _vendor(key.name)
            if not key.name:
                vendor = next((v for p, v in _PREFIXES.items() if key.value.startswith(p)), "")
            if not vendor or _PLAIN_NAME.fullmatch(key.name) or self.is_vendor(vendor, settings):
                meant.append(key)
            elif _LABEL.fullmatch(key.name) and vendor not in _DOMAINS:
                labelled.append(key)
            else:
                self.withheld.append(f"{key.name or f'line {key.line}'} in {name}")
        # A word alone on its line is a title, unless there is nothing else that could be a key.
        sure = [key for key in meant if key.name or _looks_real(key.value)]
        return sure or labelled or meant

    def _is_address(self, url: str) -> bool:
        try:
            ours, theirs = urlsplit(self._url), urlsplit(url)
            return (theirs.hostname, theirs.port) == (ours.hostname, ours.port)
        except ValueError:
            return False


def add_secrets_of_key_files(root: Path) -> None:
    """Make a secret of every key in the project's key files, whether the run uses it or not."""
    for name in (*KEY_FILES, MEMOS_KEY_FILE):
        with suppress(InputError):  # it is reported if a key is needed from the file
            keys, settings = _read_key_file(root / name)
            add_secrets(settings)
            for key in keys:
                if key.name or _looks_real(key.value):
                    add_secrets({"KEY": key.value})


def _read_key_file(path: Path) -> tuple[list[Key], dict[str, str]]:
    """Return the keys, bare or assigned, and the other assignments in a Markdown file."""
    if not path.is_file():
        return [], {}
    keys, settings = [], {}
    for number, typed in enumerate(read_text(path).splitlines(), 1):
        line = _DECORATION.sub("", typed.strip()).strip().strip("`")
        name, value = "", line
        if assignment := _ASSIGNMENT.fullmatch(line):
            name, value = assignment[1].upper(), assignment[2]
        value = value.strip("\"'`\u201c\u201d\u2018\u2019;,")
        if name and not _KEY_NAME.search(name):
            settings[name] = value
        elif (name and value) or (_is_well_formed(value) and not typed.startswith("```")):
            keys.append(Key(value, name, path.name, number))
    return keys, settings


def _check(key: Key, root: Path) -> None:
    if key.line and not _is_well_formed(key.value):
        place = f"{shown(root / key.place)}:{key.line}"
        raise InputError(f"{place}: the value of {key.name} is not a key.")
    if not (key.value.isascii() and key.value.isprintable()):
        raise InputError(f"{key.source} holds a character that no key has. Copy it again.")


def _vendor(name: str) -> str:
    return name.partition("_")[0]


def _is_well_formed(value: str) -> bool:
    return bool(_KEY.fullmatch(value)) and "://" not in value


def _looks_real(value: str) -> bool:
    return _is_well_formed(value) and (len(value) >= 16 or not value.isalpha())
