"""Runs whole processes of the package as a user installs it, and says what each cost."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
OTHERS = Path(__file__).with_name("others")
_ENVIRONMENTS = ROOT / "build" / "bench"


class Cost(NamedTuple):
    seconds: float
    cpu: float
    #: At the peak, and with any mapped pages of files.
    megabytes: float


@dataclass
class Figure:
    value: float
    text: str
    at_most: float | None = None

    @property
    def is_missed(self) -> bool:
        return self.at_most is not None and self.value > self.at_most

    def __str__(self) -> str:
        status = "" if self.at_most is None else "MISSED" if self.is_missed else "met"
        target = "" if self.at_most is None else f" [at most {self.at_most:.3g}]"
        return f"{status:7}{self.value:7.2f} {self.text}{target}"


class Bench:
    def __init__(self, scratch: Path, data: Path, rounds: int) -> None:
        self.scratch, self.data, self.rounds = scratch, data, rounds
        # The package lies apart from its dependencies, so that a run can go without it.
        self.python = environment("package", ROOT)
        _pip(self.python, "uninstall", "--yes", "pytest-memops")
        self._site = scratch / "site"
        _pip(self.python, "install", "--no-deps", f"--target={self._site}", ROOT)
        self.memops = self._site / "bin" / "memops"

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def build(self, make: Callable[..., None], *arguments: object, suffix: str = ".json") -> Path:
        """In another process, since a child's peak memory starts from its parent's."""
        path = self.scratch / f"{'-'.join(map(str, [make.__name__, *arguments]))}{suffix}"
        if not path.exists():
            with ProcessPoolExecutor(1) as pool:
                pool.submit(make, self.data, path, *arguments).result()
        return path

    def run(self, folder: Path, *command: object, status: int = 0, **variables: str) -> Cost:
        """The folder is the home and holds the cache, so a new folder means a cold run."""
        own = {"PYTHONPATH": str(self._site), "MEMOPS_CACHE_DIR": str(folder / ".cache")}
        environ = {"PATH": os.defpath, "HOME": str(folder), **own, **variables}
        with (folder / "output.txt").open("w+") as output:
            started = time.perf_counter()
            process = subprocess.Popen(
                [*map(str, command)], cwd=folder, env=environ, stdout=output, stderr=output
            )
            _, ending, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
        if os.waitstatus_to_exitcode(ending) != status:
            sys.exit(f"{command} failed:\n{(folder / 'output.txt').read_text()[-3000:]}")
        bytes_a_unit = 1 if sys.platform == "darwin" else 1024
        return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * bytes_a_unit / 1e6)

    def pytest(self, folder: Path, *options: object, status: int = 0, **variables: str) -> Cost:
        command = self.python, "-m", "pytest", "--rootdir=.", *options
        return self.run(folder, *command, status=status, **variables)

    def ask(self, suite: Path, questions: int, *options: str, **variables: str) -> Cost:
        """A cold run of `rag`, which must have had a result for each question."""
        folder = self.folder()
        run = "--memory-system=rag", f"--memory-suite={suite}"
        cost = self.pytest(folder, *run, *options, **variables)
        tally = json.loads((folder / "reports/latest/report.json").read_text())["runs"][0][
            "overall"
        ]
        assert tally["scored"] + tally["skipped"] == questions, tally
        assert tally["correct"], tally
        return cost

    def medians(self, *jobs: Callable[[], Cost], rounds: int | None = None) -> list[Cost]:
        """The jobs take turns, so that a drift in the machine's speed touches them alike."""
        table = [[job() for job in jobs] for _ in range(rounds or self.rounds)]
        return [Cost(*map(median, zip(*runs, strict=True))) for runs in zip(*table, strict=True)]


def environment(name: str, *requirements: object) -> Path:
    """The Python of a virtual environment that is kept for the next run."""
    python = _ENVIRONMENTS / name / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", _ENVIRONMENTS / name], check=True)
    _pip(python, "install", *requirements)
    return python


def _pip(python: Path, *arguments: object) -> None:
    command = [str(python), "-I", "-m", "pip", "-qq", *map(str, arguments)]
    subprocess.run(command, check=True)
