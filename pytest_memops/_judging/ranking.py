"""LongMemEval's retrieval metrics, from the sources that a system cites."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean

from pytest_memops._model import Ability, History, Question
from pytest_memops._protocol import Recall
from pytest_memops._results import Level, Ranks

LEVELS: tuple[Level, ...] = ("session", "turn")
DEPTHS = (1, 3, 5, 10, 30, 50)


def rank_gold(
    question: Question, history: History, recalls: Sequence[Recall], k: int
) -> dict[Level, Ranks]:
    """As in the official code, only the user's turns count, as gold and in the ranking."""
    gold = [each for each in history.evidence[question.id] if each.turn.role == "user"]
    if question.ability is Ability.FORGETTING:
        gold = [each for each in gold if each.needed]
    if not gold or question.ability is Ability.ABSTENTION:
        return {}
    sources = [source for recall in recalls for source in recall.sources]
    session_of, user_turns = history.session_of, history.user_turns
    cut_at = k if len(recalls) >= k else None
    return {
        "session": _ranks(
            {each.session.id for each in gold},
            (session_of[source] for source in sources if source in session_of),
            cut_at,
        ),
        "turn": _ranks(
            {each.turn.id for each in gold},
            (source for source in sources if source in user_turns),
            cut_at,
        ),
    }


def _ranks(gold: set[str], cited: Iterable[str], cut_at: int | None) -> Ranks:
    ranking = dict.fromkeys(cited)
    return Ranks(
        gold=len(gold),
        found_at=[rank for rank, each in enumerate(ranking, 1) if each in gold],
        cited=len(ranking),
        known_to=None if cut_at is None else max(cut_at, len(ranking)),
    )


def _recall_any(found: list[int], gold: int, depth: int) -> float:
    return bool(found)


def _recall_all(found: list[int], gold: int, depth: int) -> float:
    return len(found) == gold


def _ndcg_any(found: list[int], gold: int, depth: int) -> float:
    return _gain(found) / _gain(range(1, min(gold, depth) + 1))


def _gain(ranks: Iterable[int]) -> float:
    """The official discount, under which ranks 1 and 2 weigh the same."""
    return sum(1 / math.log2(max(rank, 2)) for rank in ranks)


_MEASURES = {"recall_any": _recall_any, "recall_all": _recall_all, "ndcg_any": _ndcg_any}
NAMES = [f"{level}_{name}@{depth}" for level in LEVELS for name in _MEASURES for depth in DEPTHS]


def ranking_metrics(level: Level, questions: Sequence[Ranks]) -> dict[str, float]:
    if not any(ranks.cited for ranks in questions):
        return {}
    return {
        f"{level}_{name}@{depth}": fmean(
            measure([rank for rank in ranks.found_at if rank <= depth], ranks.gold, depth)
            for ranks in questions
        )
        for depth in DEPTHS
        if all(ranks.known_to is None or depth <= ranks.known_to for ranks in questions)
        for name, measure in _MEASURES.items()
    }
