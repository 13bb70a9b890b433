"""When, in the stream of a history's sessions, each question is put."""

from pytest_memops._datasets.case_question import reason_unchecked
from pytest_memops._judging.evidence import needed_evidence
from pytest_memops._model import Ability, History, Question
from pytest_memops._settings import Settings


class Stream:
    """A point is the number of sessions that the system has been given."""

    def __init__(self, history: History, settings: Settings) -> None:
        self._history = history
        self._settings = settings

    def point_of(self, question: Question) -> int:
        own = self._uncut_point(question)
        return min(own, self._settings.max_sessions or own)

    def reason_to_skip(self, question: Question) -> str | None:
        is_unanswerable = question.ability is Ability.ABSTENTION
        if self._settings.mode == "evidence":
            if is_unanswerable:
                return (
                    "Only an answer can show abstention. "
                    "--memory-reader=extractive gives one with no key."
                )
            if reason := reason_unchecked(question, self._history):
                return reason
            is_checkable = question.forgotten or needed_evidence(self._history, question)
            if question.needs_answer or not is_checkable:
                return "It marks no evidence, so only an answer can settle it."
        if is_unanswerable or self.point_of(question) == self._uncut_point(question):
            return None
        cut = f"--memory-max-sessions={self._settings.max_sessions}"
        if (complete_at := self._complete_at(question)) is None:
            return f"What it rests on is not all marked, so {cut} may cut that off."
        return f"Its evidence comes after {cut}." if complete_at > self.point_of(question) else None

    def early_points(self, question: Question) -> dict[int, int]:
        """By delay. None is past the question's own point, beyond which its gold may not hold."""
        complete_at = self._complete_at(question)
        if complete_at is None:
            return {}
        points = {delay: complete_at + delay for delay in self._settings.delays}
        return {delay: point for delay, point in points.items() if point <= self.point_of(question)}

    def _uncut_point(self, question: Question) -> int:
        return question.after or len(self._history.sessions)

    def _complete_at(self, question: Question) -> int | None:
        """Unknown for a question about forgetting, since no label marks the request."""
        evidence = [] if question.forgotten else needed_evidence(self._history, question)
        return max(map(self._history.point_of, evidence), default=None)
