"""LongMemEval's retrieval metrics, from the sources that a system cites."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from pytest_memops._core.model import Ability, History, Question
from pytest_memops._core.protocol import Recall
from pytest_memops._core.results import Level, Ranks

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
    gold_sessions = {each.session.id for each in gold}
    sessions = _ranks(gold_sessions, (session_of[s] for s in sources if s in session_of), cut_at)
    if _cites_parts_of_sessions(history, recalls):
        sessions.ndcg_of_turns = _ndcg_of_turns(gold_sessions, history, recalls)
    turns = _ranks({each.turn.id for each in gold}, (s for s in sources if s in user_turns), cut_at)
    return {"session": sessions, "turn": turns}


def _cites_parts_of_sessions(history: History, recalls: Sequence[Recall]) -> bool:
    """Whether the recalls are a ranking of turns, and not one of whole sessions."""
    for recall in recalls:
        turns = history.user_turns.intersection(recall.sources)
        for session, cited in Counter(history.session_of[turn] for turn in turns).items():
            if cited < len(history.user_turns_in[session]):
                return True
    return False


def _ndcg_of_turns(gold: set[str], history: History, recalls: Sequence[Recall]) -> dict[int, float]:
    """Return the official session NDCG of a ranking of turns, at each depth.

    Every turn of a gold session is relevant, and the ranking runs until it has that many sessions.
    """
    cited = dict.fromkeys(turn for recall in recalls for turn in _turns_cited(history, recall))
    ranking = [history.session_of[turn] for turn in cited]
    first_ranks: dict[str, int] = {}
    for rank, session in enumerate(ranking, 1):
        first_ranks.setdefault(session, rank)
    # Past the end of the ranking, each further session would take at least one more rank.
    ends = [*first_ranks.values(), *(len(ranking) + n for n in range(1, max(DEPTHS) + 1))]
    relevant = sum(len(history.user_turns_in[session]) for session in gold)
    ndcg = {}
    for depth in DEPTHS:
        end = ends[depth - 1]
        found = [rank for rank, session in enumerate(ranking[:end], 1) if session in gold]
        ndcg[depth] = _ndcg(found, relevant, end)
    return ndcg


def _turns_cited(history: History, recall: Recall) -> list[str]:
    """Return the user turns that a recall cites or, if none, those of the sessions that it does."""
    if turns := [source for source in recall.sources if source in history.user_turns]:
        return turns
    return [turn for source in recall.sources for turn in history.user_turns_in.get(source, ())]


def _ranks(gold: set[str], cited: Iterable[str], cut_at: int | None) -> Ranks:
    ranking = dict.fromkeys(cited)
    return Ranks(
        gold=len(gold),
        found_at=[rank for rank, each in enumerate(ranking, 1) if each in gold],
        cited=len(ranking),
        known_to=None if cut_at is None else max(cut_at, len(ranking)),
    )


def _found(ranks: Ranks, depth: int) -> list[int]:
    return [rank for rank in ranks.found_at if rank <= depth]


def _recall_any(ranks: Ranks, depth: int) -> float:
    return bool(_found(ranks, depth))


def _recall_all(ranks: Ranks, depth: int) -> float:
    return len(_found(ranks, depth)) == ranks.gold


def _ndcg_any(ranks: Ranks, depth: int) -> float:
    if ranks.ndcg_of_turns:
        return ranks.ndcg_of_turns[depth]
    return _ndcg(_found(ranks, depth), ranks.gold, depth)


def _ndcg(found: list[int], relevant: int, depth: int) -> float:
    return _gain(found) / _gain(range(1, min(relevant, depth) + 1))


def _gain(ranks: Iterable[int]) -> float:
    """The official discount, under which ranks 1 and 2 weigh the same."""
    return sum(1 / math.log2(max(rank, 2)) for rank in ranks)


_MEASURES = {"recall_any": _recall_any, "recall_all": _recall_all, "ndcg_any": _ndcg_any}
NAMES = [f"{level}_{name}@{depth}" for level in LEVELS for name in _MEASURES for depth in DEPTHS]


def ranking_metrics(level: Level, questions: Sequence[Ranks]) -> dict[str, float]:
    if not any(ranks.cited for ranks in questions):
        return {}
    return {
        f"{level}_{name}@{depth}": fmean(measure(ranks, depth) for ranks in questions)
        for depth in DEPTHS
        if all(ranks.known_to is None or depth <= ranks.known_to for ranks in questions)
        for name, measure in _MEASURES.items()
    }
