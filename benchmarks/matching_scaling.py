"""How the time to look evidence up grows with the number of near-identical pieces."""

import time

from pytest_memops import Recall
from pytest_memops._core.model import Evidence, History, Question, Rubric
from pytest_memops._datasets.timeline import Message, make_session
from pytest_memops._scoring.evidence import EvidenceSearch


def seconds(pieces):
    """Look for each piece in a store that has copied every second one."""
    said = [f"The code for locker {n} is {n * 7 + 1000}. Keep it safe." for n in range(pieces)]
    session = make_session(1, None, [Message("user", "user", text) for text in said])
    started = time.process_time()
    search = EvidenceSearch(History((session,), {}))
    store = search.prepare([Recall(f"user: {text}") for text in said[::2]])
    found = 0
    for n, turn in enumerate(session.turns):
        question = Question(text=f"Locker {n}?", gold=str(n * 7 + 1000), rubric=Rubric.FACT)
        found += search.find(question, Evidence(session, turn, turn.content), store).carried
    assert found == pieces // 2
    return time.process_time() - started


if __name__ == "__main__":
    small, large = seconds(2000), seconds(16_000)
    print(f"8 times the pieces take {large / small:.1f} times as long ({large:.1f} s)")
