"""Half an emoji, as JavaScript writes it into JSON after cutting a string. No text can hold one."""

import re

_HIGH, _LOW = rb"u[dD][89abAB][0-9a-fA-F]{2}", rb"u[dD][c-fC-F][0-9a-fA-F]{2}"
# A first half at the very end is left, since its second half may not have been read yet.
_NO_LOW_NEXT = rb"(?=[^\\]|\\[^u]|\\u[^dD]|\\u[dD][^c-fC-F])"
_ESCAPE = re.compile(
    rb"\\(?:\\|%b\\%b|(?P<half>%b%b|%b))" % (_HIGH, _LOW, _HIGH, _NO_LOW_NEXT, _LOW)
)


def without_lone_surrogates(json: bytes) -> bytes:
    """Return JSON of the same length, with the replacement character for each half of a pair."""
    return _ESCAPE.sub(lambda escape: rb"\ufffd" if escape["half"] else escape[0], json)
