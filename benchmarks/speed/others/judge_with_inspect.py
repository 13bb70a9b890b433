"""Judges ANSWERS against REFERENCE at CONCURRENCY with inspect-ai: one call each, no display."""

import json
import sys
from pathlib import Path

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import GenerateConfig, ModelOutput, get_model
from inspect_ai.scorer import model_graded_qa
from inspect_ai.solver import solver

answers, reference, concurrency = Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3])
given = {r["question_id"]: r["hypothesis"] for r in map(json.loads, answers.open())}


@solver
def answered_already():
    async def solve(state, generate):
        state.output = ModelOutput.from_content("none", given[state.sample_id])
        return state

    return solve


samples = [
    Sample(id=row["question_id"], input=row["question"], target=str(row["answer"]))
    for row in json.loads(reference.read_bytes())
]
# It reads LLM_BASE_URL and LLM_API_KEY for a service called "llm".
judge = get_model("openai-api/llm/m", config=GenerateConfig(max_connections=concurrency))
task = Task(samples, solver=answered_already(), scorer=model_graded_qa(model=judge))
(log,) = eval(task, model=judge, max_samples=concurrency, display="none", log_realtime=False)
assert log.status == "success", log.error.message
print("Accuracy:", log.results.scores[0].metrics["accuracy"].value)
