"""The context: the part of a system's recalls that counts, and that a reader sees."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from pytest_memops._protocol import Query, Recall
from pytest_memops._text import CHARS_PER_TOKEN, count_tokens


def cut_to_context(recalls: Iterable[Recall], query: Query) -> list[Recall]:
    """The first k recalls, in order, up to the budget. The one that crosses it is cut there."""
    context = []
    room = query.budget * CHARS_PER_TOKEN
    for recall in islice(recalls, query.k):
        if room <= 0:
            break
        fits = len(recall.text) <= room
        context.append(recall if fits else replace(recall, text=recall.text[:room]))
        room -= len(recall.text)
    return context


def context_tokens(context: Iterable[Recall]) -> int:
    return count_tokens("".join(recall.text for recall in context))
