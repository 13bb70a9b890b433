"""How well the default matcher tells memories that carry evidence from those that do not.

    python benchmarks/matcher.py probes benchmarks/probes/held-out.yaml
    python benchmarks/matcher.py contexts cognitive-memory      # or ironmem
    python benchmarks/matcher.py starter

Each goes through `evaluate`. `contexts` reads LoCoMo, and what a real system retrieved for it,
from MEMOPS_DATA_DIR. Point MEMOPS_CACHE_DIR at an empty folder for the time with a cold cache.
"""

import argparse
import json
import os
import random
import re
import resource
import tempfile
import time
from pathlib import Path
from statistics import fmean

import yaml

from pytest_memops import Recall, evaluate
from pytest_memops._datasets import open_suite
from pytest_memops._util.text import sentences, stems

KINDS = ("faithful", "reworded", "denied", "other_person", "other_value", "possible")


def returning(memories_for):
    """Return a system that gives `memories_for(its history's first turn, the question)`."""

    class System:
        def __init__(self, scope):
            self.first = None

        def add(self, session):
            self.first = self.first or session.turns[0].content

        def search(self, query):
            return memories_for(self.first, query.text)

    return System


def probes(path: Path) -> None:
    """Print the share of each kind of memory that is accepted, when it is the whole context."""
    facts = {fact["said"]: fact for fact in yaml.safe_load(path.read_bytes())["facts"]}
    systems = {kind: returning(lambda said, _, kind=kind: [facts[said][kind]]) for kind in KINDS}
    with tempfile.TemporaryDirectory() as folder:
        for number, fact in enumerate(facts.values()):
            asked = {"id": "q", "ability": "extraction", "evidence": "said"}
            asked |= {"question": fact["question"], "answer": fact["answer"]}
            turns = [{"id": "said", "user": fact["said"]}]
            case = {"format": 1, "sessions": [{"turns": turns}], "questions": [asked]}
            file = Path(folder, f"{fact['language']}-{number}.memory.yaml")
            file.write_text(yaml.safe_dump(case, allow_unicode=True), encoding="utf-8")
        report = evaluate(systems, suite=folder)
    assert report.status == "passed", report.problems
    groups = {"all": "", "English": "en-", "other languages": "(?!en-)"}
    for name, pattern in groups.items():
        own = [each for each in report.verdicts if re.match(pattern, each.question_id)]
        shares = (
            f"{kind} {fmean(v.outcome == 'correct' for v in own if v.system == kind):.0%}"
            for kind in KINDS
        )
        print(f"{name} ({len(own) // len(KINDS)}): {', '.join(shares)}")


def contexts(system: str) -> None:
    """Print how often a question's evidence is found, beside how often it was answered rightly.

    Conversations alternate between the halves, the first being for tuning. Where a system was run
    on one conversation alone, its questions alternate.
    """
    data = Path(os.environ["MEMOPS_DATA_DIR"])
    suite = data / "locomo/locomo10.json"
    with (data / f"contexts/{system}.jsonl").open(encoding="utf-8") as lines:
        rows = {row["question_id"]: row for row in map(json.loads, lines)}
    retrieved, ids = {}, []
    for case in open_suite(str(suite), os.environ).cases:
        first = case.load().sessions[0].turns[0].content
        if asked := [question for question in case.questions if question.id in rows]:
            ids.append([question.id for question in asked])
        for question in asked:
            retrieved[first, question.text] = [m["text"] for m in rows[question.id]["memories"]]
    groups = ids if len(ids) > 1 else [[each] for each in ids[0]]

    replayed = returning(lambda *key: retrieved.get(key, []))
    report = evaluate(replayed, suite=suite, top_k=100, context=100_000)
    assert report.status == "passed", report.problems
    found = {v.question_id: v.outcome == "correct" for v in report.verdicts if v.scored}
    for half, part in (("tuning", groups[::2]), ("held out", groups[1::2]), ("all", groups)):
        own = [each for group in part for each in group if each in found]
        right = [found[each] for each in own if rows[each]["label"]]
        others = [found[each] for each in own if not rows[each]["label"]]
        print(
            f"{half} ({len(own)}): score {fmean(right + others):.1%}, right answers "
            f"{len(right) / len(own):.1%}; found for {fmean(right):.1%} of those and "
            f"{fmean(others):.1%} of the others"
        )


def copied(text: str) -> list[str]:
    return sentences(text)


def reworded(text: str) -> list[str]:
    """Return each sentence with "the user" for "I", as the plainest rewriting system would."""
    text = re.sub(r"(?i)\bmy\b", "the user's", text)
    text = re.sub(r"(?i)\bI'm\b", "the user is", re.sub(r"(?i)\bI've\b", "the user has", text))
    return sentences(re.sub(r"(?i)\b(?:I|me)\b", "the user", text))


def shuffled(text: str) -> list[str]:
    return [" ".join(random.Random(0).sample(text.split(), len(text.split())))]


def starter() -> None:
    """Print the starter's score for one simple system, as it writes its memories in three ways."""
    for write in (copied, reworded, shuffled):

        class System:
            def __init__(self, scope):
                self.notes = {}

            def add(self, session, write=write):
                for text in (text for turn in session.turns for text in write(turn.content)):
                    self.notes[Recall(text, at=session.at)] = set(stems(text))

            def search(self, query):
                asked = set(stems(query.text))
                return sorted(self.notes, key=lambda note: -len(asked & self.notes[note]))

        started = time.perf_counter()
        (run,) = evaluate(System, suite="starter").runs
        seconds = time.perf_counter() - started
        print(f"{write.__name__}: {run.overall.correct} of {run.overall.scored}, {seconds:.0f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    commands = parser.add_subparsers(required=True)
    for command in (probes, contexts, starter):
        commands.add_parser(command.__name__).set_defaults(command=command)
    commands.choices["probes"].add_argument("path", type=Path)
    commands.choices["contexts"].add_argument("system", choices=["cognitive-memory", "ironmem"])
    arguments = vars(parser.parse_args())
    started = time.perf_counter()
    arguments.pop("command")(**arguments)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{time.perf_counter() - started:.0f} s, {peak:.0f} MB")
