"""Runs a judge over many answers, for the commands that need no pytest."""

import argparse
import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from tqdm.asyncio import tqdm_asyncio

from pytest_memops._core import parsing as parse
from pytest_memops._core.model import Question
from pytest_memops._core.settings import Settings
from pytest_memops._llm.endpoint import Endpoint, require_endpoint
from pytest_memops._scoring.judge_prompts import Judgement, load_prompts
from pytest_memops._scoring.scorer import Scorer
from pytest_memops._util.environment import cache_folder
from pytest_memops._util.errors import QuestionError
from pytest_memops._util.text import counted, one_line, some_of


def declare_judge_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--concurrency", default="16", metavar="N", help="calls in flight (16)")
    parser.add_argument("--votes", default="1", metavar="N", help="take a majority of N verdicts")
    parser.add_argument("--judge-prompt", action="append", default=[], metavar="[RUBRIC=]FILE")
    parser.add_argument("--no-cache", action="store_true", help="draw every verdict afresh")


def judge_all(
    judge: str,
    answers: Sequence[tuple[Question, str]],
    options: argparse.Namespace,
    environment: Mapping[str, str],
    endpoint: Endpoint | None = None,
) -> list[Judgement]:
    """Every verdict, or else an error that names the answers without one."""
    settings = Settings(
        cache_folder=cache_folder(environment),
        judge=parse.judge("MODEL", judge),
        concurrency=parse.whole_number("--concurrency", options.concurrency),
        votes=parse.votes("--votes", options.votes),
        use_cache=not options.no_cache,
    )
    prompts = load_prompts(parse.judge_prompts("--judge-prompt", options.judge_prompt, Path))
    model = settings.judge_model
    if model and not endpoint:
        endpoint = require_endpoint(environment, Path.cwd(), model)
    outcomes = asyncio.run(_gather(Scorer(settings, prompts, endpoint), answers))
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
