"""The secrets that this process knows of, and `scrub`, which takes them out of text.

Callers do not scrub. It is done where text leaves: in our errors, in each `Text` field of a
report, in pytest's reports and on the terminal. The cache refuses what `scrub` would change.
"""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TextIO
from urllib.parse import quote, quote_plus, unquote

MASK = "[key]"
#: How each key that systems get for the relay begins.
RELAY_TOKEN = "sk-memops-"

#: A shorter value is too likely to be an ordinary word.
_SHORTEST = 8
_NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_SECRET_PART = re.compile(
    r".*(key|token|pwd|(?<!by)pass)s?|.*(secret|passw|passphrase|credential).*"
    r"|pw|pat|auth|authorization|bearer|creds?|cookies?|headers?|dsn"
)
_NUMBER = re.compile(r"[-+]?\d[\d_.,]*")
_SETTING = re.compile(r"""(?<![\w-])([\w-]+)["']?\s*[=:]\s*["']?([^\s"'&;,}]+)""")
_PATTERNS = {
    # Digits before a slash are a port. Of several "@", the last ends the password. A URL that
    # was taken for a path has lost a slash.
    ":/": re.compile(
        r"""(://?[^\s/:"\[]{0,256}:)(?!\d{1,5}[/?#,])([^\s"]{1,256}?)(?=@(?![^\s/"',]{0,256}@))"""
    ),
    RELAY_TOKEN: re.compile(f"()({RELAY_TOKEN}[0-9a-f]+)"),
}
_ELLIPSIS = "..."

#: Longest first, since one may hold another. Replaced whole, so that threads can read it.
_known: tuple[str, ...] = ()
_environment_seen: dict[Any, Any] = {}


def is_secret_name(name: str) -> bool:
    """Whether a variable or an option is named like a key, a token, a secret or a password."""
    if name in ("PWD", "OLDPWD"):  # the shell's working folder
        return False
    return any(_SECRET_PART.fullmatch(part.lower()) for part in _NAME_PART.findall(name))


def add_secrets(variables: Mapping[str, str]) -> None:
    """Remember the secrets among these variables or options."""
    global _known
    found = {
        spelling
        for name, value in variables.items()
        for secret in _secrets_in(name, value.strip())
        if len(secret) >= _SHORTEST and not _NUMBER.fullmatch(secret)
        for spelling in _spellings(secret)
    }
    if not found.issubset(_known):
        _known = tuple(sorted(found.union(_known), key=lambda secret: (-len(secret), secret)))


@contextmanager
def secrets_of_one_run() -> Iterator[None]:
    """Forget on leaving what was added inside, for a process that makes several runs."""
    global _known, _environment_seen
    before = _known, _environment_seen
    try:
        yield
    finally:
        _known, _environment_seen = before


def scrub(text: str, *, unless_in: str = "") -> str:
    """Return the text with each secret masked, except those that `unless_in` shows anyway."""
    _follow_environment()
    shown = unless_in.casefold()
    for secret in _known:
        if secret in text and secret.casefold() not in shown:
            text = text.replace(secret, MASK)
        if _ELLIPSIS in text and secret.casefold() not in shown:
            text = _without_cut_ends(text, secret)
    for sign, pattern in _PATTERNS.items():
        if sign in text:
            text = pattern.sub(lambda m: m[0] if m[0].casefold() in shown else m[1] + MASK, text)
    return text


def scrub_values(data: Any) -> Any:
    """Return a copy of JSON-like data, with its strings scrubbed and its keys as they are."""
    if isinstance(data, str):
        return scrub(data)
    if isinstance(data, dict):
        return {key: scrub_values(value) for key, value in data.items()}
    if type(data) in (list, tuple):
        return type(data)(map(scrub_values, data))
    return data


class ScrubbedStream:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(scrub(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _follow_environment() -> None:
    """Add what a fixture, or a late `load_dotenv()`, has put in the environment."""
    global _environment_seen
    # Comparing `os.environ` itself decodes every variable, which is too slow for each string.
    current = getattr(os.environ, "_data", os.environ)
    if current != _environment_seen:
        seen = dict(current)
        changed = seen.items() - _environment_seen.items()  # pytest sets one for every test
        add_secrets({os.fsdecode(name): os.fsdecode(value) for name, value in changed})
        _environment_seen = seen


def _secrets_in(name: str, value: str) -> Iterator[str]:
    if is_secret_name(name):
        yield value
        # A list of keys, or "Bearer KEY". The words of a passphrase are no secrets alone.
        parts = value.replace(",", " ").split()
        yield from (part for part in parts if len(part) >= 2 * _SHORTEST or not part.isalpha())
    for url in _PATTERNS[":/"].finditer(value):
        yield from (url[2], unquote(url[2]))
    # A URL's query, a connection string or JSON.
    yield from (inner for key, inner in _SETTING.findall(value) if is_secret_name(key))


def _spellings(secret: str) -> set[str]:
    """Return the ways in which a message may quote the secret."""
    raw = secret.encode(errors="replace")
    escaped = json.dumps(secret)[1:-1], repr(secret)[1:-1], " ".join(secret.split())
    return {secret, *escaped, quote(raw), quote(raw, safe=""), quote_plus(raw)}


def _without_cut_ends(text: str, secret: str) -> str:
    """Mask what is left of a secret that was shortened with an ellipsis, as pytest does."""
    if secret[:_SHORTEST] in text or secret[-_SHORTEST:] in text:
        for size in range(min(len(secret), 256), _SHORTEST - 1, -1):
            text = text.replace(secret[:size] + _ELLIPSIS, MASK + _ELLIPSIS)
            text = text.replace(_ELLIPSIS + secret[-size:], _ELLIPSIS + MASK)
    return text
