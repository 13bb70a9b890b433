"""Decides all that happens in a history, and each gold, before a word of it is written."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from random import Random

from pydantic import BaseModel

from pytest_memops._core.model import Question, Rubric
from pytest_memops._datasets.casefile.reader import RUBRICS
from pytest_memops._datasets.fields import NEVER_SAID
from pytest_memops._tools.generate.background import Background, Detail, Preference, Series, Target
from pytest_memops._tools.generate.kinds import DISTRACTORS, ECHO, KINDS, State, Step, replay
from pytest_memops._util.text import counted

SESSIONS = 30
_EPOCH = datetime(2024, 1, 1)
_OPTIONS = 4
#: They speak again of the value that was last proposed.
_FOLLOW_UPS = ("adopt", "retract", "drop")


class Distractor(BaseModel, frozen=True):
    """A planned remark that looks like evidence, and is not."""

    kind: str
    words: str
    at: datetime


class Story(BaseModel, frozen=True):
    """The plan of one question. No two stories of a history share a target or a value."""

    history: int
    number: int
    kind: str
    #: The blanks of its briefs and templates.
    names: dict[str, str]
    steps: list[Step]
    distractors: list[Distractor]
    options: list[str]
    asked_at: datetime

    @property
    def key(self) -> str:
        return f"{history_name(self.history)}/q{self.number:02}"

    def cues(self, step: Step) -> list[str]:
        """Return the words that a step's quote must have, so that it says what it is about."""
        target = step.target if KINDS[self.kind].source in ("details", "series") else None
        return [each for each in (target, step.words) if each]

    def brief_of(self, distractor: Distractor) -> str:
        return DISTRACTORS[distractor.kind].format(**self.names, words=distractor.words)


def history_name(number: int) -> str:
    return f"history-{number:03}"


def calendar(seed: int, history: int) -> list[datetime]:
    """Return the dates of a history's sessions."""
    random = Random(f"{seed} calendar {history}")
    first = random.randrange(365)
    days = sorted(random.sample(range(first, first + 8 * SESSIONS), SESSIONS))
    return [_EPOCH + timedelta(days=day, minutes=random.randrange(480, 1320)) for day in days]


def plan(seed: int, history: int, background: Background) -> list[Story]:
    planner = _Planner(seed, history, background)
    return [planner.story(number, kind) for number, kind in enumerate(KINDS, 1)]


class _Planner:
    def __init__(self, seed: int, history: int, background: Background) -> None:
        self._seed, self._history = seed, history
        self._random = Random(f"{seed} plan {history}")
        self._dates = calendar(seed, history)
        self._subjects: dict[str, Iterator[Target]] = {
            "details": iter(background.details),
            "series": iter(background.series),
            "events": iter(background.events),
            "taste": iter([background.taste]),
        }

    def story(self, number: int, name: str) -> Story:
        kind, random = KINDS[name], self._random
        moves = random.choice(kind.traces).split()
        how_many = 1 if kind.is_choice else random.randint(1, 2)
        distractors = random.sample(kind.distractors, how_many) if kind.distractors else []
        subjects = [next(self._subjects[kind.source]) for _ in range(moves.count("attend") or 1)]
        subject, names = subjects[0], _names(subjects)
        # Place and length of the gold go round in turn, since chance would sometimes favour one.
        turn = self._seed + self._history + number
        place, rank = turn % _OPTIONS, (turn + turn // _OPTIONS) % _OPTIONS
        options = self._options(subject, place, rank) if kind.is_choice else []
        if isinstance(subject, Preference):
            written = _signs(subject, options[place])
        else:
            words = self._words(subjects, options, place)
            written = [*_statements(moves, names, words)]
        step_dates, distractor_dates = self._share_dates(len(moves), distractors)
        return Story(
            history=self._history,
            number=number,
            kind=name,
            names=names,
            steps=[
                Step(move=move, target=target, value=value, words=said, at=at)
                for move, (target, value, said), at in zip(moves, written, step_dates, strict=True)
            ],
            distractors=[
                Distractor(kind=distractor, words=next(words), at=at)
                for distractor, at in zip(distractors, distractor_dates, strict=True)
            ],
            options=options,
            asked_at=self._dates[-1] + timedelta(days=2),
        )

    def _options(self, subject: Target, place: int, rank: int) -> list[str]:
        """Return the options, with the one of that rank by length at that place."""
        assert isinstance(subject, Detail | Preference)
        options = self._random.sample(subject.values, _OPTIONS)
        options.remove(gold := sorted(options, key=len)[rank])
        return [*options[:place], gold, *options[place:]]

    def _words(self, subjects: Sequence[Target], options: list[str], place: int) -> Iterator[str]:
        """Return the values, in the order in which they come up."""
        if options:
            first, *rest = self._random.sample(options[:place] + options[place + 1 :], _OPTIONS - 1)
            return iter([first, options[place], *rest])
        if isinstance(subject := subjects[0], Detail | Series):
            return iter(self._random.sample(subject.values, len(subject.values)))
        return (event.name for event in subjects)

    def _share_dates(
        self, steps: int, distractors: list[str]
    ) -> tuple[list[datetime], list[datetime]]:
        """Return a date for each step and distractor. An echo comes last, after its source."""
        dates = sorted(self._random.sample(self._dates, steps + len(distractors)))
        date_of = {}
        if ECHO in distractors:
            date_of[ECHO] = dates.pop()
        for distractor in distractors:
            if distractor != ECHO:
                date_of[distractor] = dates.pop(self._random.randrange(len(dates)))
        return dates, [date_of[each] for each in distractors]


_Statement = tuple[str, str | None, str | None]  # a step's target, value and words


def _names(subjects: Sequence[Target]) -> dict[str, str]:
    first, last = subjects[0], subjects[-1]
    neighbour = first.neighbour if isinstance(first, Detail) else last.name
    return {"name": first.name, "alias": first.alias, "neighbour": neighbour, "other": last.alias}


def _statements(
    moves: list[str], names: dict[str, str], words: Iterator[str]
) -> Iterator[_Statement]:
    proposed = ""
    for move in moves:
        if move == "forget":
            yield names["name"], None, None
            continue
        value = proposed if move in _FOLLOW_UPS else next(words)
        if move in ("float", "mull"):
            proposed = value
        targets = {"keep": names["neighbour"], "attend": value}
        yield targets.get(move, names["name"]), value, value


def _signs(taste: Preference, conclusion: str) -> list[_Statement]:
    first, second, last, *_ = next(e.signs for e in taste.leanings if e.conclusion == conclusion)
    hints = [(f"a sign of {taste.name}", sign, sign) for sign in (first, second)]
    return [*hints, (taste.name, conclusion, last)]


def as_question(story: Story, text: str) -> Question:
    """Return a story's question, with every label worked out by replaying its steps."""
    kind, state = KINDS[story.kind], replay(story.steps)
    is_about_the_past = story.kind == "course"
    rubric, stale = RUBRICS.get(kind.ability, Rubric.FACT), state.replaced + state.unrealised
    if is_about_the_past:
        rubric, stale = Rubric.FACT, state.unrealised
    return Question(
        id=story.key,
        ability=kind.ability,
        category=kind.ability.value,
        facets=(("probe", kind.probe),),
        text=text,
        options=tuple(story.options),
        gold=_gold(story, state),
        rubric=Rubric.CHOICE if story.options else rubric,
        at=story.asked_at,
        stale=_values(stale),
        forgotten=_values(state.forgotten),
        # A superseded value is never needed evidence, so the last value alone would pass.
        needs_answer=is_about_the_past,
    )


def _gold(story: Story, state: State) -> str:
    if not state.held:
        return NEVER_SAID
    first, last = state.held[0].at, state.held[-1].at
    match story.kind:
        case "interval":
            return counted((last.date() - first.date()).days, "day")
        case "date":
            return last.date().isoformat()
        case "count":
            return str(len(state.held))
        case "course":
            return ", then ".join(_values(state.replaced + state.held))
        case "leaning":
            return state.value_of(story.names["name"]) or NEVER_SAID
    return ", ".join(_values(state.held))


def _values(steps: Iterable[Step]) -> tuple[str, ...]:
    return tuple(step.value for step in steps if step.value)
