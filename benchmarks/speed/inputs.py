"""Full-size inputs, made from the samples of the real datasets.

MEMOPS_DATA_DIR holds `locomo/locomo10.json` and, under `longmemeval/`, `s_sample.json` (72
questions of S), `oracle_sample.json` (101 of the oracle file), `reference_500.json` (all questions,
with no histories) and `runs/mentedb.jsonl` (published answers).
"""

import json
import random
import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import count, cycle, islice
from pathlib import Path


def haystacks(data: Path, path: Path, megabytes: int) -> None:
    """500 questions of LongMemEval S, each padded with the sessions of others."""
    rows = _read(data / "longmemeval/s_sample.json")
    filler = [
        (session, len(json.dumps(session)))
        for row in rows
        for session in row["haystack_sessions"]
        if not any(turn.get("has_answer") for turn in session)
    ]
    chance = random.Random(0)

    def padded() -> Iterable[dict]:
        size = 0
        for number, row in enumerate(_renamed(rows, 500), 1):
            size += len(json.dumps(row))
            row = {key: list(v) if isinstance(v, list) else v for key, v in row.items()}
            while size < number * megabytes * 1e6 / 500:
                session, length = chance.choice(filler)
                row["haystack_sessions"].append(session)
                row["haystack_dates"].append(chance.choice(row["haystack_dates"]))
                row["haystack_session_ids"].append(f"f{len(row['haystack_dates']):07}")
                size += length + 40  # with its date and id
            yield row

    _write(path, padded())


def own_histories(data: Path, path: Path, questions: int) -> None:
    """LongMemEval's oracle file, repeated: each question has a short history of its own."""
    _write(path, _renamed(_read(data / "longmemeval/oracle_sample.json"), questions))


def shared_histories(data: Path, path: Path, questions: int) -> None:
    """LoCoMo, repeated: some 200 questions share each history."""

    def copies() -> Iterable[dict]:
        left = questions
        for number, row in zip(count(), cycle(_read(data / "locomo/locomo10.json"))):
            yield row | {"sample_id": f"copy{number}", "qa": row["qa"][:left]}
            if (left := left - len(row["qa"])) <= 0:
                return

    _write(path, copies())


def many_turns(data: Path, path: Path, turns: int) -> None:
    """A case file of LoCoMo's turns, repeated, 20 to a session."""
    said = cycle(
        turn["text"]
        for row in _read(data / "locomo/locomo10.json")
        for session in row["conversation"].values()
        if isinstance(session, list)
        for turn in session
    )
    sessions = [
        [{"role": role, "content": next(said)} for role in ["user", "assistant"] * 10]
        for _ in range(turns // 20)
    ]
    sessions[0][0]["id"] = "first"
    question = {"question": "Who is greeted first?", "answer": "Mel", "evidence": ["first"]}
    _write_case(path, sessions, [question])


def long_history(data: Path, path: Path, tokens: int) -> None:
    """A case file with 20 questions of LongMemEval S, their evidence spread among its filler."""
    rows = _read(data / "longmemeval/s_sample.json")
    filler = cycle(s for row in rows for s in row["haystack_sessions"] if s and not _marked(s))
    answerable = (row for row in rows if any(map(_marked, row["haystack_sessions"])))
    sessions, questions, characters = [], [], 0
    for number, row in enumerate(islice(answerable, 20), 1):
        own = list(filter(_marked, row["haystack_sessions"]))
        cited = [turn for session in own for turn in _marked(session)]
        for place, turn in enumerate(cited):
            turn["id"] = f"q{number}e{place}"
        evidence = [turn["id"] for turn in cited]
        questions.append({key: row[key] for key in ("question", "answer")} | {"evidence": evidence})
        while own or characters < 4 * tokens * number / 20:
            sessions.append(own.pop(0) if own else next(filler))
            characters += sum(len(turn["content"]) for turn in sessions[-1])
    _write_case(path, sessions, questions)


def _marked(session: list[dict]) -> list[dict]:
    return [turn for turn in session if turn.get("has_answer")]


def _write_case(path: Path, sessions: list[list[dict]], questions: list[dict]) -> None:
    def quoted(value: object) -> str:
        text = json.dumps(value, ensure_ascii=False)
        return re.sub("[\x7f-\x9f\u2028\u2029\ufffe\uffff]", " ", text)  # YAML holds none as it is

    with path.open("w", encoding="utf-8") as file:
        file.write("format: 1\nsessions:\n")
        for number, session in enumerate(sessions):
            file.write(f"- at: {datetime(2020, 1, 1) + timedelta(hours=number)}\n  turns:\n")
            for turn in filter(lambda turn: turn["content"].strip(), session):
                file.write(f"  - {turn['role']}: {quoted(turn['content'])}\n")
                if "id" in turn:
                    file.write(f"    id: {turn['id']}\n")
        file.write("questions:\n")
        for number, question in enumerate(questions):
            file.write(f"- {quoted({'id': f'q{number}', 'ability': 'extraction'} | question)}\n")


def _renamed(rows: list[dict], questions: int) -> Iterable[dict]:
    """No two questions are worded alike, or the cache would answer one for the other."""
    for n, row in enumerate(islice(cycle(rows), questions)):
        yield row | {
            "question_id": f"{n}-{row['question_id']}",
            "question": f"{row['question']} #{n}",
        }


def _read(path: Path) -> list[dict]:
    return json.loads(path.read_bytes())


def _write(path: Path, rows: Iterable[dict]) -> None:
    with path.open("w") as file:
        for number, row in enumerate(rows):
            file.write((",\n" if number else "[\n") + json.dumps(row))
        file.write("\n]\n")
