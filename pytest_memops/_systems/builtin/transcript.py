"""How the built-in systems write turns down."""

from collections.abc import Sequence

from pytest_memops._core.protocol import Recall, Session, Turn


def line(turn: Turn) -> str:
    return f"{turn.speaker}: {turn.content}"


def as_recall(session: Session, turns: Sequence[Turn], score: float | None = None) -> Recall:
    return Recall("\n".join(map(line, turns)), [turn.id for turn in turns], session.at, score)
