"""Converts sessions to the messages that other makers' systems take, and orders their results."""

from collections.abc import Iterator
from dataclasses import replace

from pytest_memops._core.protocol import Recall, Session, Turn

#: Bytes bound tokens in any script, and common embedding models take 8,192 tokens.
MOST_BYTES = 16_000


def pieces(session: Session) -> list[Turn]:
    """Return the turns that have text, with each long one cut into pieces that keep its id."""
    return [
        replace(turn, content=piece)
        for turn in session.turns
        for piece in _cut(turn.content)
        if piece.strip()
    ]


def batches(
    session: Session, most_turns: int, most_bytes: int = MOST_BYTES
) -> Iterator[list[Turn]]:
    batch: list[Turn] = []
    size = 0
    for turn in pieces(session):
        length = len(turn.content.encode())
        if batch and (len(batch) == most_turns or size + length > most_bytes):
            yield batch
            batch, size = [], 0
        batch.append(turn)
        size += length
    if batch:
        yield batch


def message(turn: Turn) -> dict[str, str]:
    """Return the turn as a chat message. A name, or a third role, goes into the text."""
    # A tool's text goes on the assistant's side, or we would be passing it off as the user's.
    role = "assistant" if turn.role in ("assistant", "tool") else "user"
    text = turn.content if turn.speaker == role else f"{turn.speaker}: {turn.content}"
    return {"role": role, "content": text}


def clock_time(session: Session) -> str:
    return session.at.replace(tzinfo=None).isoformat(" ", "seconds") if session.at else ""


def _cut(text: str) -> list[str]:
    if len(text.encode()) <= MOST_BYTES:
        return [text]
    middle = len(text) // 2
    breaks = (text.rfind(mark, middle // 2, middle) + 1 for mark in ("\n", ". ", "\u3002", " "))
    at = next(filter(None, breaks), middle)
    return _cut(text[:at]) + _cut(text[at:])


def with_profile(ranked: list[Recall], profile: list[Recall], k: int) -> list[Recall]:
    """Return k recalls, with the profile in the last places but never in the only one."""
    return [*ranked[: max(1, k - len(profile))], *profile][:k]
