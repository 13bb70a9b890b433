"""The time and peak memory of converting a log of 10,000 users, whose messages are interleaved.

    python benchmarks/log_memory.py MEGABYTES [log.jsonl | log.json | log.zip]

The last two hold one JSON array. The words are random, and every 50th message has an address.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from compile_scaling import MEMOPS

USERS = 10_000


def records(megabytes: int) -> Iterator[bytes]:
    draw = random.Random(0)
    words = ["".join(draw.choices("etaoinshrdlu", k=draw.randint(2, 8))) for _ in range(5000)]
    prose, size = " ".join(draw.choices(words, k=10**6)), 0
    for number in count():
        turn, user = divmod(number, USERS)
        start = draw.randrange(len(prose) - 2000)
        text = prose[start : start + draw.randint(100, 2000)]
        if (turn + user) % 50 == 0:
            text += f" Write to u{user}@mail.test."
        said = {"role": ("user", "assistant")[turn % 2], "content": text}
        record = json.dumps(said | {"user_id": user, "timestamp": 1.7e9 + turn * 9000}).encode()
        yield record
        if (size := size + len(record)) > megabytes * 10**6:
            return


def write(path: Path, megabytes: int) -> None:
    is_array = path.suffix != ".jsonl"
    plain = path.with_suffix(".json") if is_array else path
    with plain.open("wb") as file:
        for number, record in enumerate(records(megabytes)):
            file.write((b"," if number else b"[") * is_array + record + b"\n")
        file.write(b"]" * is_array)
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(plain, plain.name)


def main(megabytes: str, name: str = "log.jsonl") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        write(path := Path(scratch, name), int(megabytes))
        command = [*MEMOPS, "convert", str(path), f"--out={scratch}/cases"]
        _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
    assert status == 0
    print(f"{usage.ru_utime + usage.ru_stime:.0f} CPU seconds, {usage.ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
