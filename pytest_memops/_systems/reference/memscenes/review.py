"""The LLM looks over what was found: which of it helps, and what is still missing."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from pytest_memops._core.protocol import Query, Recall
from pytest_memops._systems.reference.llm import Listed, Llm, Prose, numbered, record
from pytest_memops._systems.reference.memscenes.cells import MemCell
from pytest_memops._systems.reference.memscenes.kit import Kit

#: A reranker is shown this many episodes, and this many characters of each.
_CANDIDATES, _GLIMPSE = 40, 1500

_RERANK = """\
Give the numbers of the memories that help to answer the question, the most helpful first. \
Include one that supplies only a part of the answer, or a date. Leave out the rest."""

_CHECK = """\
Say whether the memories are enough to answer the question in full. Check each person, thing, \
attribute and date that it asks about. They are not enough if two of them conflict and nothing \
shows which holds. Say what you found, and what is missing."""

_REWRITE = """\
A search of someone's memories did not find all that the question needs. <values> says what was \
found and what is missing. Write two or three searches for what is missing, each in another style: \
keywords, a question, or a sentence such as the memory might hold. You may follow a name that was \
found, turn a relative date into a real one, use a wider word, or drop a condition."""


class Ranking(BaseModel):
    helpful: list[Listed]


class Sufficiency(BaseModel):
    # The verdict comes last, so that the model has given its reasons by then.
    found: str
    missing: str
    sufficient: bool


class Rewrites(BaseModel):
    queries: list[Prose] = Field(min_length=1, max_length=3)


def most_useful(query: Query, cells: Sequence[MemCell], llm: Llm) -> list[int]:
    """Their places among the cells."""
    glimpses = ((cell.story[:_GLIMPSE], cell.segment.at) for cell in cells[:_CANDIDATES])
    shown = numbered("memory", glimpses)
    reply = llm.ask(Ranking, _RERANK, *shown, _asked(query))
    return [number - 1 for number in reply.helpful]


def follow_ups(query: Query, found: Sequence[Recall], kit: Kit) -> list[str]:
    """What to search for in a second round, if one is needed."""
    llm = kit.llm_for("sufficiency")
    if llm is None:
        return []
    memories = (record("memory", recall.text, recall.at) for recall in found)
    verdict = llm.ask(Sufficiency, _CHECK, *memories, _asked(query))
    if verdict.sufficient:
        return []
    if not kit.does("rewriting"):
        return [verdict.missing.strip() or query.text]
    gap = record("values", f"Found: {verdict.found}\nMissing: {verdict.missing}")
    return llm.ask(Rewrites, _REWRITE, gap, _asked(query)).queries


def _asked(query: Query) -> str:
    return record("question", query.text, query.at)
