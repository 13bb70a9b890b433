"""Keeps other people's text apart from a prompt's instructions."""

import re

_OWN_TAG = re.compile(
    r"<(?=\s*+/?\s*+(?:memor(?:y|ies)|question|evidence|gold|response|values)\b)", re.I
)


def fenced(tag: str, text: str, attributes: str = "") -> str:
    """The text between tags that nothing in it can close or imitate."""
    return f"<{tag}{attributes}>\n{_OWN_TAG.sub('&lt;', text)}\n</{tag}>"
