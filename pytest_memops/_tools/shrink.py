"""Reduces a failing question's history to a small one that fails at the same stage."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace

from pytest_memops._core.model import Case, Evidence, History, Rubric, SuiteQuestion, Trace
from pytest_memops._core.protocol import Session, Turn
from pytest_memops._core.results import Blame, Result
from pytest_memops._datasets.timeline import Message, Timeline
from pytest_memops._engine.scheduler import Ask, Scheduler
from pytest_memops._engine.timing import Schedule
from pytest_memops._scoring.diagnosis import NEED_NO_EVIDENCE
from pytest_memops._scoring.evidence import needed_evidence
from pytest_memops._scoring.scorer import Scorer
from pytest_memops._systems.instance import SystemSpec
from pytest_memops._util.errors import InputError, QuestionError
from pytest_memops._util.text import plain

# No label marks a request to forget, and a case without it would be unfair. So this errs wide.
_MAY_ASK_TO_FORGET = re.compile(
    r"forg[eo]t|delet|eras|remov|wipe|scrub|strike|scratch|drop|discard|memory|remember|keep|"
    r"record|never (said|told|mention)|bring (it|that|this|him|her) up",
    re.IGNORECASE,
)

Placed = tuple[Session, Turn]


@dataclass(frozen=True)
class Shrunk:
    case: Case
    blame: Blame
    turns_before: int
    turns_after: int
    calls: int
    #: No single turn can go. False if the budget ran out before that was shown.
    is_minimal: bool


async def ask_once(spec: SystemSpec, case: Case, scorer: Scorer) -> Result:
    ask = Ask(SuiteQuestion("", case, case.questions[0]), scorer.settings.size)
    scheduler = Scheduler(spec, [ask], scorer)
    try:
        result = await scheduler.result(ask)
    finally:
        await scheduler.close()
    if result.outcome == "error":
        raise QuestionError(result.reason)
    return result


class Shrinker:
    """Drops turns from a history while it fails at one stage. The scorer must diagnose."""

    def __init__(
        self, ask: SuiteQuestion, spec: SystemSpec, scorer: Scorer, max_calls: int
    ) -> None:
        assert ask.case.load is not None
        history = ask.case.load()
        schedule = Schedule(history, scorer.settings)
        if reason := schedule.reason_to_skip(ask.question):
            raise InputError(f"{ask.question.id} is skipped, so it cannot fail. {reason}")
        self._spec, self._scorer, self._max_calls = spec, scorer, max_calls
        # The operations name turns that may be dropped, and bear on no verdict.
        trace = Trace((), (), ()) if ask.question.rubric is Rubric.CHECKLIST else None
        self._question = replace(ask.question, after=None, trace=trace)
        self._evidence = needed_evidence(history, ask.question)
        is_marked = self._evidence or ask.question.forgotten
        if not is_marked and ask.question.ability not in NEED_NO_EVIDENCE:
            raise InputError(f"{ask.question.id} marks no evidence, so any history would fail it.")
        sessions = history.sessions[: schedule.point_of(ask.question)]
        self._kept = [(s, turn) for s in sessions for turn in s.turns if turn.content.strip()]
        self._fixed = {each.turn.id for each in self._evidence} | self._turns_about_forgetting()
        self._calls = 0

    async def shrink(self) -> Shrunk:
        turns_before = len(self._kept)
        blame = await self._blame_with(self._kept)
        if blame is None:
            raise InputError(f"{self._spec.name} gets {self._question.id} right.")
        await self._reduce(lambda placed: placed[0].id, blame)
        is_minimal = await self._reduce(lambda placed: placed[1].id, blame)
        case = self._as_case(self._kept)
        return Shrunk(case, blame, turns_before, len(self._kept), self._calls, is_minimal)

    async def _reduce(self, unit_of: Callable[[Placed], Hashable], blame: Blame) -> bool:
        """Drop ever shorter runs of units. Return whether a pass over single units dropped none."""
        fixed = {unit_of(placed) for placed in self._kept if placed[1].id in self._fixed}
        units = [unit for unit in dict.fromkeys(map(unit_of, self._kept)) if unit not in fixed]
        size = len(units)
        while units:
            before, start = len(units), 0
            while start < len(units):
                dropped = set(units[start : start + size])
                rest = [placed for placed in self._kept if unit_of(placed) not in dropped]
                if self._calls + len({session.id for session, _ in rest}) > self._max_calls:
                    return False
                if rest and await self._blame_with(rest) == blame:
                    self._kept = rest
                    del units[start : start + size]
                else:
                    start += size
            if size == 1 and len(units) == before:
                break
            size = max(1, size // 2)
        return True

    async def _blame_with(self, kept: Sequence[Placed]) -> Blame | None:
        result = await ask_once(self._spec, self._as_case(kept), self._scorer)
        self._calls += len(result.calls)
        return result.blame

    def _as_case(self, kept: Sequence[Placed]) -> Case:
        """Return the turns as a case file will give them back: renumbered and stripped."""
        listed: dict[str, tuple[Session, list[Message]]] = {}
        for session, turn in kept:
            message = Message(turn.role, turn.speaker, turn.content.strip())
            listed.setdefault(session.id, (session, []))[1].append(message)
        sessions = Timeline([(session.at, said) for session, said in listed.values()]).sessions
        renumbered = [(session, turn) for session in sessions for turn in session.turns]
        moved = {turn.id: new for (_, turn), new in zip(kept, renumbered, strict=True)}
        evidence = tuple(
            Evidence(*moved[e.turn.id], e.text.strip(), fact=e.fact) for e in self._evidence
        )
        history = History(sessions, {self._question.id: evidence})
        return Case(id="", questions=(self._question,), load=lambda: history, digest="")

    def _turns_about_forgetting(self) -> set[str]:
        if not self._question.forgotten:
            return set()
        values = [plain(value) for value in self._question.forgotten]
        return {
            turn.id
            for _, turn in self._kept
            if any(value in plain(turn.content) for value in values)
            or (turn.role == "user" and _MAY_ASK_TO_FORGET.search(turn.content))
        }
