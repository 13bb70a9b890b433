"""The labelled side of a benchmark. Every dataset becomes this, and no system sees it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import Literal

from pytest_memops._core.protocol import Session, Turn
from pytest_memops._util.files import fingerprint
from pytest_memops._util.text import counted, some_of

OperationType = Literal["remember", "update", "forget", "reflect"]
Validity = Literal["confirmed", "tentative", "retracted"]


class Check(StrEnum):
    """A way in which an answer can be wrong, with a rate of its own."""

    LEAKAGE = "leakage"
    OVER_FORGET = "over_forget"
    STALE_VALUE = "stale_value"
    HALLUCINATION = "hallucination"
    REFLECTION_PRECISION = "reflection_precision"
    REFLECTION_RECALL = "reflection_recall"
    TRAJECTORY_ORDER = "trajectory_order"
    TRAJECTORY_PROVENANCE = "trajectory_provenance"
    INTERMEDIATE_STATE = "intermediate_state"
    FINAL_STATE = "final_state"


@dataclass(frozen=True, slots=True, kw_only=True)
class Checklist:
    """A question's own rubric, in prose. No item is a string to search for."""

    must_include: tuple[str, ...] = ()
    must_not_include: tuple[str, ...] = ()
    may_include: tuple[str, ...] = ()
    #: What a sound memory holds when the question is asked.
    state: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Operation:
    """Something that a conversation does to a memory."""

    type: OperationType
    target: str
    old: str | None = None
    new: str | None = None
    validity: Validity = "confirmed"
    #: The id of the turn that does it, and the words.
    turn: str
    quote: str


@dataclass(frozen=True, slots=True)
class Trace:
    """What a reader is asked to give beside its answer."""

    #: All of the history's, and those that the answer rests on.
    operations: tuple[Operation, ...]
    needed: tuple[Operation, ...]
    provenance: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Fact:
    """What a session should leave in the store or, if it is a decoy, should not."""

    text: str
    is_decoy: bool = False
    importance: float = 1
    replaces: tuple[str, ...] = ()


class Ability(StrEnum):
    EXTRACTION = "extraction"
    MULTI_SESSION = "multi-session"
    UPDATE = "update"
    TEMPORAL = "temporal"
    ABSTENTION = "abstention"
    FORGETTING = "forgetting"
    REFLECTION = "reflection"


class Rubric(StrEnum):
    """The rule by which a judge accepts an answer."""

    FACT = "fact"
    TEMPORAL = "temporal"
    UPDATE = "update"
    PREFERENCE = "preference"
    ABSTENTION = "abstention"
    FORGETTING = "forgetting"
    CHECKLIST = "checklist"
    CHOICE = "choice"
    #: These two give partial credit, for the points under `must_include` or for their order.
    POINTS = "points"
    ORDER = "order"


class Overlap(StrEnum):
    """How the word-overlap score F1 reads an answer, where a dataset defines one."""

    WHOLE = "whole"
    LIST = "list"
    FIRST_CLAUSE = "first-clause"
    REFUSAL = "refusal"


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    text: str
    gold: str
    rubric: Rubric
    # A question that is only judged, and belongs to no suite, needs none of these three.
    id: str = ""
    ability: Ability = Ability.EXTRACTION
    category: str = ""
    at: datetime | None = None
    #: How many sessions the system has been given when it is asked. None means all.
    after: int | None = None
    stale: tuple[str, ...] = ()
    forgotten: tuple[str, ...] = ()
    #: Values that must be in neither the context nor the answer.
    forbidden: tuple[str, ...] = ()
    overlap: Overlap | None = None
    #: To choose from. Under the choice rubric, the gold is one of them.
    options: tuple[str, ...] = ()
    #: Groupings beside the category, each as a name and a value.
    facets: tuple[tuple[str, str], ...] = ()
    checklist: Checklist | None = None
    #: Each with the words that tell a judge when it fails. A right answer must pass them.
    checks: tuple[tuple[Check, str], ...] = ()
    #: The same, but judged on the whole reply, and with no bearing on the verdict.
    diagnostics: tuple[tuple[Check, str], ...] = ()
    #: The id of the same question on a short history.
    twin: str | None = None
    trace: Trace | None = None
    #: Evidence mode skips it, whatever it cites.
    needs_answer: bool = False
    is_disputed: bool = False
    #: Machine-made, and not yet reviewed. It bears on no verdict, and on no baseline.
    is_draft: bool = False

    @property
    def points(self) -> tuple[str, ...]:
        """What earns credit, or the events in their order. Empty under an all-or-nothing rubric."""
        if self.rubric not in (Rubric.POINTS, Rubric.ORDER):
            return ()
        return (self.checklist or Checklist()).must_include or (self.gold,)

    @property
    def with_options(self) -> str:
        """As it is put to whoever answers it. A search gets only the text."""
        lettered = (f"\n({chr(ord('a') + n)}) {option}" for n, option in enumerate(self.options))
        return self.text + "".join(lettered)


@dataclass(frozen=True, slots=True)
class Evidence:
    """A turn, or a quote from it, that the dataset ties to a question."""

    session: Session
    turn: Turn
    text: str
    #: False for what a system may rightly have dropped, such as a superseded value.
    needed: bool = True
    #: What a rewritten memory must state, in one plain sentence.
    fact: str | None = None


@dataclass(frozen=True)
class History:
    """Sessions in the order that they happened, and each question's evidence by its id."""

    sessions: tuple[Session, ...]
    evidence: Mapping[str, tuple[Evidence, ...]]
    #: By session.
    facts: Mapping[str, tuple[Fact, ...]] = field(default_factory=dict)

    def point_of(self, evidence: Evidence) -> int:
        """How many sessions a system has been given once it has this evidence."""
        return self._points[evidence.session.id]

    @cached_property
    def session_of(self) -> dict[str, str]:
        """The session that each id of a session or a turn stands for."""
        sessions = {session.id: session.id for session in self.sessions}
        return sessions | {turn.id: s.id for s in self.sessions for turn in s.turns}

    @cached_property
    def user_turns(self) -> frozenset[str]:
        return frozenset(turn.id for s in self.sessions for turn in s.turns if turn.role == "user")

    @cached_property
    def user_turns_in(self) -> dict[str, list[str]]:
        """The ids of each session's user turns."""
        return {s.id: [turn.id for turn in s.turns if turn.role == "user"] for s in self.sessions}

    @cached_property
    def _points(self) -> dict[str, int]:
        return {session.id: point for point, session in enumerate(self.sessions, 1)}


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Case:
    """The questions that share one history, which is read only when it is needed."""

    id: str
    questions: tuple[Question, ...]
    #: None where a file holds questions and answers alone.
    load: Callable[[], History] | None
    #: Changes with the content, and not with how the file was saved.
    digest: str
    #: What the reader had to drop.
    warnings: tuple[str, ...] = ()
    #: What `quotes_of` gives for its evidence. A reader sets it where `load` is slow.
    quotes: Mapping[str, Sequence[str]] | None = None

    def question_digests(self, *, with_answers: bool = True) -> dict[str, str]:
        """Return, by its id, a digest of what defines each question, wherever it stands.

        The expected answer is part of that only where answers are scored against it.
        """
        quotes = self.quotes
        if quotes is None:
            quotes = quotes_of(self.load().evidence) if self.load and self.questions else {}
        return {q.id: _digest_of(q, quotes.get(q.id, ()), with_answers) for q in self.questions}


def quotes_of(evidence: Mapping[str, Sequence[Evidence]]) -> dict[str, list[str]]:
    """Return, for each question, the words that a context must carry."""
    return {
        question_id: [
            text for each in own if each.needed for text in (each.text, each.fact) if text
        ]
        for question_id, own in evidence.items()
    }


def _digest_of(question: Question, quotes: Sequence[str], with_answer: bool) -> str:
    """Baselines hold these, so what goes into one must never change."""
    parts = [[question.text], quotes, question.stale, question.forgotten, question.forbidden]
    if with_answer:
        rubric = question.checklist or Checklist()
        parts += [[question.gold], question.options, rubric.must_include, rubric.must_not_include]
    return fingerprint([sorted(" ".join(text.split()) for text in part) for part in parts])[:12]


@dataclass(frozen=True, slots=True, eq=False)
class Suite:
    name: str
    cases: tuple[Case, ...]

    @property
    def digest(self) -> str:
        return fingerprint(sorted(case.digest for case in self.cases))

    @property
    def warnings(self) -> list[str]:
        """What the readers had to drop, the histories with no question, and the drafts."""
        warnings = [*dict.fromkeys(each for case in self.cases for each in case.warnings)]
        if idle := [case.id for case in self.cases if not case.questions]:
            warnings.append(f"no question is asked of {some_of(idle)}")
        if drafts := sum(question.is_draft for _, question in self.questions()):
            warnings.append(f"nobody has reviewed {counted(drafts, 'machine-made question')}")
        return warnings

    def questions(self) -> Iterator[tuple[Case, Question]]:
        return ((case, question) for case in self.cases for question in case.questions)


@dataclass(frozen=True, slots=True, eq=False)
class SuiteQuestion:
    """One question, and where it comes from."""

    suite: str
    case: Case
    question: Question
