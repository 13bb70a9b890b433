"""Takes histories through a drafter, and counts what comes of it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Protocol

from pytest_memops._core.model import Case, History
from pytest_memops._datasets.casefile.reader import is_case_file
from pytest_memops._tools.draft.drafts import Draft, with_drafts
from pytest_memops._util.errors import InputError
from pytest_memops._util.text import counted

#: Enough histories to keep a model's calls going side by side, and few enough to hold in memory.
_BATCH = 16


class Drafter(Protocol):
    """What writes questions: the rules, or a model."""

    def draft(self, histories: Sequence[History]) -> list[list[Draft]]:
        """Return the drafts of each history."""

    def shortfall(self) -> str | None:
        """Return a sentence on what it could not read, if anything."""


@dataclass
class Tally:
    """What has been drafted so far."""

    by_ability: Counter[str] = field(default_factory=Counter)
    #: By the reason, which completes "it ...".
    dropped: Counter[str] = field(default_factory=Counter)
    #: The questions that the cases had already.
    kept: int = 0
    without_questions: int = 0

    def summary(self) -> Iterator[str]:
        abilities = ", ".join(f"{name} {n:,}" for name, n in self.by_ability.most_common())
        drafted = counted(self.by_ability.total(), "question")
        yield f"Drafted {drafted}: {abilities}." if abilities else "Drafted no new question."
        for reason, count in self.dropped.most_common():
            yield f"Dropped {count:,}: each {reason}."
        if self.kept:
            yield f"Kept the {counted(self.kept, 'question')} that the case files had."
        if self.without_questions:
            yield f"No question was found for {counted(self.without_questions, 'user')}."


def case_files(path: Path) -> list[Path]:
    """Return the case files that a path names, or none if it is a log."""
    return sorted(filter(is_case_file, path.rglob("*") if path.is_dir() else [path]))


def drafted(cases: Iterable[Case], drafter: Drafter, tally: Tally) -> Iterator[Case]:
    """Yield each case with its drafts, after the questions that it had."""
    remaining = iter(cases)
    while batch := list(islice(remaining, _BATCH)):
        histories = [case.load() for case in batch if case.load]
        drafts_of_each = drafter.draft(histories)
        for case, history, drafts in zip(batch, histories, drafts_of_each, strict=True):
            whole = with_drafts(case, history, drafts, tally.dropped)
            tally.kept += len(case.questions)
            tally.by_ability.update(q.ability for q in whole.questions[len(case.questions) :])
            tally.without_questions += not whole.questions
            yield whole
    if not tally.kept and not tally.by_ability:
        cause = drafter.shortfall() or (
            "No user states a fact that has one clear answer. Try --model=MODEL or a longer log, "
            "or write questions for the files that `memops convert` makes."
        )
        raise InputError(f"no question could be drafted. {cause}")
