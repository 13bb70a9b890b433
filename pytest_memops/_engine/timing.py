"""When in a history each question is put, and which cannot be put at all."""

from pytest_memops._core.model import Ability, History, Question
from pytest_memops._core.settings import Settings
from pytest_memops._datasets.casefile.reader import reason_unchecked
from pytest_memops._scoring.evidence import needed_evidence


class Schedule:
    """The point at which each question is put, as the number of sessions added by then."""

    def __init__(self, history: History, settings: Settings, *, by_chat: bool = False) -> None:
        self._history = history
        self._settings = settings
        self._by_chat = by_chat

    def point_of(self, question: Question) -> int:
        own = self._uncut_point(question)
        return min(own, self._settings.max_sessions or own)

    def reason_to_skip(self, question: Question) -> str | None:
        is_unanswerable = question.ability is Ability.ABSTENTION
        needed = needed_evidence(self._history, question)
        if self._by_chat and (unsent := [e.turn.role for e in needed if e.turn.role != "user"]):
            return (
                f"It rests on the dataset's own {unsent[0]} turns, and a system that is fed by "
                "chat is sent only the user's."
            )
        if self._settings.mode == "evidence":
            if is_unanswerable:
                return (
                    "Only an answer can show abstention. "
                    "--memory-reader=extractive gives one with no key."
                )
            if reason := reason_unchecked(question, self._history):
                return reason
            is_checkable = question.forgotten or question.forbidden or needed
            if question.needs_answer or not is_checkable:
                return "It marks no evidence, so only an answer can settle it."
        if is_unanswerable or self.point_of(question) == self._uncut_point(question):
            return None
        cut = f"--memory-max-sessions={self._settings.max_sessions}"
        if (complete_at := self._complete_at(question)) is None:
            return f"What it rests on is not all marked, so {cut} may cut that off."
        return f"Its evidence comes after {cut}." if complete_at > self.point_of(question) else None

    def early_points(self, question: Question) -> dict[int, int]:
        """Return the point for each delay, up to the question's own: its gold holds no later."""
        complete_at = self._complete_at(question)
        if complete_at is None:
            return {}
        points = {delay: complete_at + delay for delay in self._settings.delays}
        return {delay: point for delay, point in points.items() if point <= self.point_of(question)}

    def _uncut_point(self, question: Question) -> int:
        return question.after or len(self._history.sessions)

    def _complete_at(self, question: Question) -> int | None:
        """Return the point of its last evidence. No label marks a request to forget."""
        evidence = [] if question.forgotten else needed_evidence(self._history, question)
        return max(map(self._history.point_of, evidence), default=None)
