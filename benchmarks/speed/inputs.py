"""Full-size inputs, made from the samples of the real datasets."""

import json
import random
from collections.abc import Iterable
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
