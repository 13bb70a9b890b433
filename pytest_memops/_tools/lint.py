"""Finds what would bend a suite's scores, whatever system is tested."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from pytest_memops._core.model import Ability, Case, History, Question, Suite
from pytest_memops._datasets import read_cases, repeated_ids
from pytest_memops._datasets.casefile.reader import reason_unchecked
from pytest_memops._datasets.fields import DanglingEvidence
from pytest_memops._metrics.statistics import chance_of_guessing
from pytest_memops._scoring.evidence import needed_evidence
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown
from pytest_memops._util.text import count_tokens, counted, plain

Severity = Literal["error", "warning"]

_TOO_UNLIKELY = 0.02
#: A guess by length is made from both ends, so that a tie gives two options and wins nothing.
_GUESSES: dict[str, Callable[[tuple[str, ...]], set[str]]] = {
    "longest": lambda options: {max(options, key=len), max(reversed(options), key=len)},
    "shortest": lambda options: {min(options, key=len), min(reversed(options), key=len)},
    "first": lambda options: {options[0]},
    "last": lambda options: {options[-1]},
}
_OF_A_QUESTION: dict[str, tuple[Severity, str]] = {
    "evidence after its question": ("error", "Its evidence is dated after the day it is asked."),
    "evidence later that day": ("warning", "Its evidence is dated later on the day it is asked."),
    "no evidence": ("warning", "It marks no needed evidence, so evidence mode skips it."),
    "unchecked": (
        "warning",
        'What it rules out is not listed under "forgotten", so evidence mode skips it.',
    ),
    "nothing to keep": ("warning", "It cites nothing that should stay, so an empty memory passes."),
}


class Finding(NamedTuple):
    """A fault in a suite. An error bends a score; a warning only limits what it can tell."""

    severity: Severity
    kind: str
    message: str
    question_ids: tuple[str, ...] = ()


class HistorySize(NamedTuple):
    sessions: int
    turns: int
    tokens: int


def read_unchecked(name: str, path: Path, cache: Path) -> Suite:
    """Return a suite without refusing repeated ids, so that they can be reported."""
    if not (cases := read_cases(path, cache)):
        raise InputError(f"{shown(path)}: holds no questions.")
    return Suite(name, tuple(cases))


def lint(suite: Suite, on_history: Callable[[HistorySize], object] | None = None) -> list[Finding]:
    """Return a suite's findings, errors first. One history is in memory at a time."""
    findings = [
        Finding("error", "repeated id", f"More than one {kind} has this id.", tuple(ids))
        for kind, ids in repeated_ids(suite)
    ]
    findings += map(_from_reader, suite.warnings)
    by_kind = defaultdict[str, list[str]](list)
    for case in suite.cases:
        findings += _repeated_questions(case)
        if case.load:
            history = case.load()
            turns = [turn.content for session in history.sessions for turn in session.turns]
            if on_history:
                on_history(
                    HistorySize(len(history.sessions), len(turns), sum(map(count_tokens, turns)))
                )
            for question in case.questions:
                if kind := _fault_of(question, history):
                    by_kind[kind].append(question.id)
    findings += [
        Finding(severity, kind, message, tuple(by_kind[kind]))
        for kind, (severity, message) in _OF_A_QUESTION.items()
        if kind in by_kind
    ]
    findings += [*_repeated_cases(suite), *_guessable_options(suite)]
    return sorted(dict.fromkeys(findings), key=lambda finding: (finding.severity, finding.kind))


def _from_reader(warning: str) -> Finding:
    if isinstance(warning, DanglingEvidence):
        message = f"Evidence {warning.cause}."
        return Finding("error", "dangling evidence", message, (warning.question_id,))
    return Finding("warning", "incomplete", f"{warning[0].upper()}{warning[1:]}.")


def _repeated_questions(case: Case) -> Iterator[Finding]:
    alike = defaultdict[object, list[Question]](list)
    for question in case.questions:
        alike[plain(question.with_options), question.after, question.at].append(question)
    for questions in (each for each in alike.values() if len(each) > 1):
        golds = {plain(question.gold) for question in questions}
        effect = "with different golds" if len(golds) > 1 else "and so counts more than once"
        message = f"The same question is asked of one history, {effect}."
        yield Finding("error", "repeated question", message, tuple(q.id for q in questions))


def _repeated_cases(suite: Suite) -> Iterator[Finding]:
    """Yield the questions that repeat under other ids, where each has its own history."""
    alike = defaultdict[object, list[str]](list)
    for case, question in suite.questions():
        if case.id == question.id:
            alike[plain(question.text), plain(question.gold)].append(question.id)
    message = "The same question, with the same gold, counts more than once."
    for ids in (each for each in alike.values() if len(set(each)) > 1):
        yield Finding("error", "repeated question", message, tuple(ids))


def _fault_of(question: Question, history: History) -> str | None:
    if question.ability is Ability.ABSTENTION:
        return None
    if reason_unchecked(question, history):
        return "unchecked"
    needed = needed_evidence(history, question)
    if not needed:
        is_scored = question.forgotten and not question.needs_answer
        return "nothing to keep" if is_scored else "no evidence"
    # By the clock on the wall, since only some of the dates may have a zone.
    dates = (each.session.at.replace(tzinfo=None) for each in needed if each.session.at)
    said = max(dates, default=None)
    if said and question.at and said > (asked := question.at.replace(tzinfo=None)):
        is_same_day = said.date() == asked.date()
        return "evidence later that day" if is_same_day else "evidence after its question"
    return None


def _guessable_options(suite: Suite) -> Iterator[Finding]:
    choices = [q for _, q in suite.questions() if q.gold in q.options]
    chance = sum(1 / len(question.options) for question in choices) / (len(choices) or 1)
    for name, guess in _GUESSES.items():
        won = tuple(q.id for q in choices if guess(q.options) == {q.gold})
        if won and chance_of_guessing(len(won), len(choices), chance) < _TOO_UNLIKELY:
            message = (
                f"The gold is the {name} option in {len(won) / len(choices):.1%} of "
                f"{counted(len(choices), 'choice')}, where chance gives {chance:.1%}. "
                "Run no-context beside your system, and read needs_memory."
            )
            yield Finding("error", f"{name} option", message, won)
