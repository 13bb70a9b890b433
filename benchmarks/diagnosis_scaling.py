"""The time of a diagnosis on a history ten times as long.

The histories are LongMemEval's real sessions, laid end to end. The work is timed in the process,
since pytest's start would hide most of the short run.
"""

import asyncio
import os
import tempfile
import time
from pathlib import Path

from pytest_memops._core.model import Case, Evidence, History, SuiteQuestion
from pytest_memops._core.settings import Settings
from pytest_memops._datasets import load_suite
from pytest_memops._datasets.timeline import Message, Timeline
from pytest_memops._engine.scheduler import Ask, Scheduler
from pytest_memops._scoring.scorer import Scorer
from pytest_memops._systems.builtin.rag import Rag
from pytest_memops._systems.instance import SystemSpec


def joined(cases: list[Case]) -> Case:
    histories = [case.load() for case in cases]
    old = [session for history in histories for session in history.sessions]
    listed = [(None, [Message(t.role, t.speaker, t.content) for t in s.turns]) for s in old]
    sessions = Timeline(listed).sessions
    moved = {
        id(turn): (session, new)
        for was, session in zip(old, sessions, strict=True)
        for turn, new in zip(was.turns, session.turns, strict=True)
    }
    evidence = {
        question_id: tuple(Evidence(*moved[id(e.turn)], e.text, e.needed) for e in cited)
        for history in histories
        for question_id, cited in history.evidence.items()
    }
    questions = tuple(question for case in cases for question in case.questions)
    return Case(id="", questions=questions, load=lambda: History(sessions, evidence), digest="")


async def seconds_to_ask(case: Case, questions: int, settings: Settings) -> float:
    asks = [Ask(SuiteQuestion("", case, q), settings.size) for q in case.questions[:questions]]
    started = time.perf_counter()
    scheduler = Scheduler(SystemSpec("rag", Rag), asks, Scorer(settings, {}, None))
    results = [await scheduler.result(ask) for ask in asks]
    await scheduler.close()
    assert all(result.outcome != "error" for result in results)
    return time.perf_counter() - started


async def main(cache: Path) -> None:
    path = Path(os.environ["MEMOPS_DATA_DIR"]) / "longmemeval/s_sample.json"
    cases = list(load_suite("", path, cache).cases)

    async def best(count: int, questions: int, *, diagnose: bool = True) -> float:
        case, settings = joined(cases[:count]), Settings(cache_folder=cache, diagnose=diagnose)
        return min([await seconds_to_ask(case, questions, settings) for _ in range(3)])

    short = await best(3, questions=3)
    print(f"the same questions: {await best(30, questions=3) / short:.1f} times as long")
    more = await best(30, questions=30) / short
    plain = await best(30, 30, diagnose=False) / await best(3, 3, diagnose=False)
    print(f"ten times the questions too: {more:.1f} times as long, and {plain:.1f} undiagnosed")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
