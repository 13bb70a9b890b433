"""Valid input to damage: one small dataset in each format, as the values of its files."""

import csv
import io
import json
import textwrap

import yaml

import builders
import lifecycle_builders as lifecycle
from pytest_memops._core.model import Operation, Question, Rubric, Trace

_MOVE = Operation(type="update", target="city", old="Rome", new="Oslo", turn="t", quote="To Oslo.")
#: A question whose reader may reply in JSON.
TRACED = Question(
    text="Where do I live?",
    gold="Oslo",
    rubric=Rubric.FACT,
    trace=Trace((_MOVE,), (_MOVE,), (_MOVE.quote,)),
)

CASE = yaml.load(
    textwrap.dedent("""
    format: 1
    name: ana
    exact: false
    sessions:
      - id: spring
        at: 2024-03-02 09:30
        turns:
          - {user: I live in Rome. My code is 4417., id: rome, speaker: Ana}
          - {assistant: Fine.}
        facts: [{text: Lives in Rome, importance: 0.5, replaces: [Lives in Bern], decoy: false}]
      - id: summer
        at: 2024-06-11
        turns: [{user: We have moved to Oslo. Forget my code., id: oslo}]
    filler:
      file: filler.jsonl
      runs: [{take: 1-2, before: summer, since: 2024-03-03, until: 2024-06-01}]
    operations:
      - {id: move, type: update, target: city, old: Rome, new: Oslo, turn: oslo, quote: to Oslo}
      - {type: forget, target: code, old: 4417, turn: oslo, validity: confirmed}
    questions:
      - id: city
        ability: update
        question: Where do I live?
        answer: Oslo
        evidence: [oslo, {turn: rome, quote: I live in Rome, needed: false}]
        stale: [Rome]
        forgotten: 4417
        must_include: [Oslo]
        checks: {leakage: Fails if the code is given.}
        operations: [move]
        at: 2024-07-01
        facets: {size: small}
      - id: earlier
        ability: extraction
        question: Where did I live?
        options: [Rome, Bern]
        answer: Rome
        rubric: choice
        evidence: rome
        after: spring
        f1: list
    """),
    yaml.BaseLoader,
)
_FILLER = [{"format": 1, "holds": "filler"}, *[{"turns": lifecycle.dialogue("Hello.")}] * 2]
_AS_LOCOMO = {
    "conversation": {
        "speaker_b": "Bo",
        "session_0": [{"speaker": t["role"], "text": t["content"]} for t in lifecycle.CONTEXT],
    },
    "qa": [
        {
            "question_id": "p0",
            "question": "What shall I do?",
            "answer": "(b)",
            "all_options": {option[1]: option[4:] for option in lifecycle.OPTIONS},
            "category": "suggest_new_ideas",
        }
    ],
}
_BENCHMARK_ROW = {
    "persona_id": 7,
    "chat_history_32k_link": "ana.json",
    "chat_history_128k_link": "long/ana.json",
    "user_query": {"role": "user", "content": "Any plans?"},
    "correct_answer": "Chess.",
    "incorrect_answers": ["Golf.", "Darts."],
    "pref_type": "neutral",
    "updated": False,
}
_PERSONAMEM_ROWS = [
    {**row, "all_options": lifecycle.OPTIONS} for row in lifecycle.personamem_rows()
]

#: The first file of each is the one to open.
DATASETS = {
    "longmemeval": {
        "suite.json": [builders.row("q", "knowledge-update", answer_session_ids=["answer_1"])]
    },
    "locomo": {"suite.json": builders.conversations(1, 2)},
    "memops": {"club.json": lifecycle.scenario()},
    "memops-injected": {
        "4-inject/club.json": lifecycle.injected(),
        "2-evidence/club.json": lifecycle.scenario(),
    },
    "halumem": {"users.jsonl": [lifecycle.halumem_user()]},
    "personamem-1": {
        "questions_32k.csv": _PERSONAMEM_ROWS,
        "shared_contexts_32k.jsonl": [{"ana": lifecycle.CONTEXT}],
    },
    "personamem-2": {
        "benchmark.csv": [_BENCHMARK_ROW],
        "ana.json": {"chat_history": lifecycle.CONTEXT},
    },
    "personamem-as-locomo": {"suite.json": [_AS_LOCOMO]},
    "case": {"ana.memory.yaml": CASE, "filler.jsonl": _FILLER},
}


def replaced(value, old, new):
    """A copy that has `new` wherever the value has `old`."""
    if value == old:
        return new
    if isinstance(value, dict):
        return {key: replaced(each, old, new) for key, each in value.items()}
    return [replaced(each, old, new) for each in value] if isinstance(value, list) else value


def encoded(name, value):
    """The value in the format that the file's name calls for."""
    match name.rpartition(".")[2]:
        case "jsonl":
            text = "".join(f"{json.dumps(line)}\n" for line in value)
        case "csv":
            rows = [row if isinstance(row, dict) else {"cell": row} for row in value]
            table = io.StringIO()
            csv.writer(table).writerows([*rows[:1], *(row.values() for row in rows)])
            text = table.getvalue()
        case "txt":
            text = "\n".join(map(str, value))
        case _:  # JSON is YAML too
            text = json.dumps(value, indent=1)
    return text.encode(errors="surrogatepass")


def write_files(folder, files):
    """Returns the path of the first. A file is given as its value, or as bytes."""
    for name, value in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(value if isinstance(value, bytes) else encoded(name, value))
    return folder / next(iter(files))
