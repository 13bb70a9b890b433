"""Judges many answers with no pytest, and keeps LongMemEval's log of the verdicts."""

import asyncio
import json
import os
import shutil
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from tqdm.asyncio import tqdm_asyncio

from pytest_memops._core.model import Question
from pytest_memops._core.protocol import Judgement
from pytest_memops._datasets.hypotheses import Hypothesis
from pytest_memops._datasets.records import read_records
from pytest_memops._scoring.scorer import Scorer
from pytest_memops._util.errors import InputError, QuestionError
from pytest_memops._util.files import creating, write_atomically
from pytest_memops._util.text import counted, one_line, some_of


def judge_all(scorer: Scorer, answers: Sequence[tuple[Question, str]]) -> list[Judgement]:
    """Return a verdict on each answer, or raise an error that names the answers without one."""
    outcomes = asyncio.run(_gather(scorer, answers))
    failed = {n: str(each) for n, each in enumerate(outcomes) if isinstance(each, QuestionError)}
    if failed:
        ids = [answers[n][0].id or f"number {n + 1}" for n in failed]
        cause = Counter(failed.values()).most_common(1)[0][0]
        raise QuestionError(
            f"no verdict on {counted(len(ids), 'answer')} ({some_of(ids)}), so there is no score: "
            f"{one_line(cause)}"
        )
    return [each for each in outcomes if isinstance(each, Judgement)]


async def _gather(
    scorer: Scorer, answers: Sequence[tuple[Question, str]]
) -> list[Judgement | QuestionError]:
    async def judged(question: Question, answer: str) -> Judgement | QuestionError:
        try:
            return await scorer.judge(question, answer, [])
        except QuestionError as error:
            return error

    try:
        work = (judged(*pair) for pair in answers)
        return list(await tqdm_asyncio.gather(*work, disable=None, leave=False))
    finally:
        await scorer.close()


class _Logged(Hypothesis):
    autoeval_label: dict[str, object]


def answers_logged(log: Path) -> set[tuple[str, str]]:
    """Return the answers in an earlier log, and refuse anything else of that name."""
    if not os.path.lexists(log):
        return set()
    if not log.is_symlink():
        with suppress(InputError):
            logged = [record.parse(_Logged) for record in read_records(log)]
            return {(row.question_id, row.hypothesis) for row in logged}
    raise InputError(f"{log}: is not an earlier log, so it will not be replaced. Move it.")


def write_log(
    log: Path, judge: str, rows: Sequence[Hypothesis], verdicts: Sequence[Judgement]
) -> Path | None:
    """Write the log. If an earlier one has other answers, copy it first and return the copy."""
    lines = [
        json.dumps({**row.model_dump(), "autoeval_label": {"model": judge, "label": bool(verdict)}})
        for row, verdict in zip(rows, verdicts, strict=True)
    ]
    kept = None
    try:
        if not answers_logged(log) <= {(row.question_id, row.hypothesis) for row in rows}:
            kept = next(path for n in count(1) if not os.path.lexists(path := Path(f"{log}.{n}")))
            with creating(kept) as partial:
                shutil.copy2(log, partial)
        write_atomically(log, "\n".join(lines) + "\n")
    except OSError as error:
        raise InputError(f"{log}: {error.strerror}. The verdicts are cached.") from None
    return kept
