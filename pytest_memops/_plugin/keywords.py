"""Makes `-k ABILITY` select exactly that ability.

`-k` matches substrings of every name above an item, so `-k update` would also take a question
called `A02_update_q3`, or a whole folder called `updates`. For questions, the word is swapped
for a tag that nothing else holds. For ordinary tests it keeps its usual meaning.
"""

import re

from pytest_memops._model import Ability

_IS_QUESTION = ":+:"
_IDENTIFIER = re.compile(r"[\w:+\-.\[\]\\/]+")


def tags(ability: Ability) -> set[str]:
    return {_IS_QUESTION, _tag(ability)}


def exact(expression: str) -> str:
    return _IDENTIFIER.sub(_swap, expression)


def _tag(ability: Ability) -> str:
    return f":+{ability}+:"


def _swap(identifier: re.Match[str]) -> str:
    word = identifier[0]
    name = word.lower().replace("_", "-")
    if name not in list(Ability):
        return word
    return f"({_tag(Ability(name))} or {word} and not {_IS_QUESTION})"
