"""Judges ANSWERS against REFERENCE at CONCURRENCY with deepeval: one call each, no display."""

import json
import os
import sys
from pathlib import Path
from statistics import fmean

os.environ["DEEPEVAL_TELEMETRY_OPT_OUT"] = "1"

from deepeval import evaluate
from deepeval.evaluate import AsyncConfig, CacheConfig, DisplayConfig
from deepeval.metrics import GEval
from deepeval.models import LocalModel
from deepeval.test_case import LLMTestCase, SingleTurnParams
from openai import DefaultAsyncHttpxClient

answers, reference, concurrency = Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3])
given = {r["question_id"]: r["hypothesis"] for r in map(json.loads, answers.open())}
cases = [
    LLMTestCase(
        input=row["question"],
        actual_output=given[row["question_id"]],
        expected_output=str(row["answer"]),
    )
    for row in json.loads(reference.read_bytes())
]
judge = LocalModel("m", os.environ["LLM_API_KEY"], os.environ["LLM_BASE_URL"])
if "--one-client" in sys.argv:  # left alone, it makes a new HTTP client for each call
    judge.kwargs["http_client"] = DefaultAsyncHttpxClient()
metric = GEval(
    name="correct",
    evaluation_steps=["Check that the actual output gives the expected output."],
    evaluation_params=[
        SingleTurnParams.INPUT,
        SingleTurnParams.ACTUAL_OUTPUT,
        SingleTurnParams.EXPECTED_OUTPUT,
    ],
    model=judge,
)
outcome = evaluate(
    cases,
    [metric],
    async_config=AsyncConfig(max_concurrent=concurrency),
    cache_config=CacheConfig(write_cache=False),
    display_config=DisplayConfig(show_indicator=False, print_results=False),
)
print("Accuracy:", fmean(result.success for result in outcome.test_results))
