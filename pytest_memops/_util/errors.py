"""The three ways in which a run goes wrong, none of which is ever a score."""

from collections.abc import Iterable
from difflib import get_close_matches

from pytest_memops._util.secrets import scrub


class _ScrubbedError(Exception):
    def __init__(self, message: str) -> None:
        super().__init__(scrub(message))


class InputError(_ScrubbedError):
    """A bad option or file. The message names the place, the cause and the mend."""


class QuestionError(_ScrubbedError):
    """One question could not be scored. The others go on."""


class RunHalted(QuestionError):  # noqa: N818
    """No further question can be scored: the keys, the endpoint or the cap gave out."""


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """Return a sentence to append to an error, or nothing if no known name is close."""
    if len(typed) > 200:  # no slip of the hand, and slow to compare
        return ""
    names = {name.lower(): name for name in known}
    close = get_close_matches(typed.lower(), names, n=1)
    return f' Did you mean "{names[close[0]]}"?' if close else ""
