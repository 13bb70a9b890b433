"""Where calls go, and the keys that pay for them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from pytest_memops._errors import InputError
from pytest_memops._files import read_text, shown

KEY_VARIABLES = (
    "LLM_API_KEY",
    "MEMTENSOR_API_KEY",
    "OPENAI_API_KEY",
    "ANTHROPIC_API_KEY",
    "API_KEY",
)
KEY_FILES = ("api.md", "key.md")
#: How each key that systems get for the relay begins.
RELAY_TOKEN = "sk-memops-"

# The SDK insists on a key, and a local server takes any.
_NO_KEY = "none"
_KEY = re.compile(r"[A-Za-z0-9][\w.+/~:|-]*(?<!:)=*", re.ASCII)
_ASSIGNMENT = re.compile(r"(?:export\s+|set\s+|\$env:)?(\w+)\s*(?:=|:\s)\s*([^=\s].*)")
_DECORATION = re.compile(r"^(?:[-*+]|\d+\.)\s+|\s+#.*")


@dataclass(frozen=True)
class Endpoint:
    base_url: str = field(repr=False)
    keys: tuple[str, ...] = field(repr=False)
    organization: str | None = None

    @property
    def host(self) -> str:
        """For messages: the address without any password in it."""
        return urlsplit(self.base_url).netloc.rpartition("@")[2]

    def redact(self, text: str) -> str:
        return without_secrets(text, [*self.keys, urlsplit(self.base_url).password or ""])


def without_secrets(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        # Placeholders such as "ollama" are ordinary words, which an answer may need.
        if len(secret) >= 16 or (len(secret) >= 6 and not secret.isalpha()):
            text = text.replace(secret, "[key]")
    return re.sub(f"{RELAY_TOKEN}[0-9a-f]+", "[key]", text)


def find_endpoint(environment: Mapping[str, str], root: Path) -> Endpoint | None:
    variable = next((v for v in ("LLM_BASE_URL", "OPENAI_BASE_URL") if v in environment), None)
    if variable is None:
        return None
    return Endpoint(
        _base_url(variable, environment[variable]),
        _find_keys(environment, root) or (_NO_KEY,),
        environment.get("OPENAI_ORGANIZATION"),
    )


def require_endpoint(environment: Mapping[str, str], root: Path, model: str) -> Endpoint:
    endpoint = find_endpoint(environment, root)
    if endpoint is None:
        raise InputError(
            f'the model "{model}" needs an endpoint. Set LLM_BASE_URL or OPENAI_BASE_URL, '
            "for example to https://api.openai.com/v1, and the key in LLM_API_KEY."
        )
    return endpoint


def _base_url(variable: str, typed: str) -> str:
    try:
        url = urlsplit(typed)
        is_web_address = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        is_web_address = False
    if not is_web_address:
        raise InputError(f"{variable} should look like https://host/v1 or http://127.0.0.1:8080.")
    path = url.path.rstrip("/").removesuffix("/chat/completions")
    return url._replace(path=path or "/v1").geturl()


def _find_keys(environment: Mapping[str, str], root: Path) -> tuple[str, ...]:
    for variable in KEY_VARIABLES:
        if variable in environment:
            keys = environment[variable].replace(",", " ").split()
            if not all(key.isascii() and key.isprintable() for key in keys):
                raise InputError(f"{variable} holds a character that no key has. Copy it again.")
            return tuple(dict.fromkeys(keys))
    for path in (root / name for name in KEY_FILES):
        if path.is_file() and (keys := keys_in(path)):
            return tuple(dict.fromkeys(keys))
    return ()


def keys_in(path: Path) -> list[str]:
    """Bare keys and `export NAME=...` lines, among whatever else a Markdown file holds."""
    keys = []
    for number, typed in enumerate(read_text(path).splitlines(), 1):
        line = _DECORATION.sub("", typed.strip()).strip("`")
        assignment = _ASSIGNMENT.fullmatch(line)
        if assignment and not re.search("key|token", assignment[1], re.IGNORECASE):
            continue
        value = (assignment[2] if assignment else line).strip("\"'`\u201c\u201d\u2018\u2019;,")
        if _KEY.fullmatch(value) and "://" not in value and not typed.startswith("```"):
            keys.append(value)
        elif assignment and value:
            raise InputError(f"{shown(path)}:{number}: the value of {assignment[1]} is not a key.")
    # A word alone on its line is a title, unless there is nothing else that could be a key.
    return [key for key in keys if len(key) >= 16 or not key.isalpha()] or keys
