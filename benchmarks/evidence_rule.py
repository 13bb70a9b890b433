"""How the fixed rule treats rewritten memories, on LoCoMo's model-written observations.

Each observation cites the turn that it rewrites. For every question with one evidence turn, the
rule is shown that turn's observations, and then the 20 nearest ones from other sessions.
"""

import json
import os
import re
from pathlib import Path

from pytest_memops._core.model import Ability, Case
from pytest_memops._datasets import read_cases
from pytest_memops._scoring.evidence import Haystack, RuleMatcher, terms
from pytest_memops._util.environment import project_cache


def trials(case: Case, record: dict) -> list[tuple[bool, bool]]:
    history = case.load()
    matcher = RuleMatcher(history)
    observations = [
        (text, re.findall(r"D\d+:\d+", str(cited)))
        for by_speaker in record["observation"].values()
        for own in by_speaker.values()
        for text, cited in own
    ]
    outcomes = []
    for question, row in zip(case.questions, record["qa"], strict=True):
        if question.ability is Ability.ABSTENTION or len(history.evidence[question.id]) != 1:
            continue
        turn = row["evidence"][0]
        session = turn.partition(":")[0] + ":"
        own = [text for text, cited in observations if turn in cited]
        others = [t for t, cited in observations if not any(c.startswith(session) for c in cited)]
        others.sort(key=lambda text: -len(terms(text) & terms(question.text)))
        if own:
            (evidence,) = history.evidence[question.id]
            found = (
                matcher.find(question, evidence, Haystack(each)) for each in (own, others[:20])
            )
            outcomes.append(tuple(finding.carried for finding in found))
    return outcomes


if __name__ == "__main__":
    path = Path(os.environ["MEMOPS_DATA_DIR"]) / "locomo/locomo10.json"
    pairs = list(zip(read_cases(path, project_cache()), json.loads(path.read_bytes()), strict=True))
    for name, half in (("first five (read for the rule)", pairs[:5]), ("last five", pairs[5:])):
        own, others = zip(*(trial for pair in half for trial in trials(*pair)), strict=True)
        print(
            f"{name}: {len(own)} questions; carried by the turn's own observations "
            f"{sum(own) / len(own):.1%}, by other sessions' {sum(others) / len(others):.1%}"
        )
