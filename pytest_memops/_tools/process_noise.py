"""Finds a system whose results are the same within a process, and differ from one to the next.

Python's order of a set does that, and so does a seed that is drawn at import. No repeat in this
process can show it, so a few questions are asked again by a pytest of their own.
"""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from pytest_memops._core.run import OVERALL, Run
from pytest_memops._gates.checks import Gate
from pytest_memops._report.contents import read_report
from pytest_memops._util.errors import InputError

_PROCESSES = 3
_MOST_QUESTIONS = 40


def varies_by_process(run: Run, gates: Sequence[Gate], root: Path) -> bool:
    """Return whether new processes disagree on the questions over which an exact gate trips."""
    own = [gate for gate in gates if (gate.system, gate.suite) == (run.system, run.suite)]
    exact = [gate for gate in own if gate.kind == "net-loss"]
    total = next((gate for gate in exact if gate.name == OVERALL), None)
    # Noise flips questions both ways, so mere losses are not worth a process.
    if run.may_vary or not (total and total.gained) or all(g.status != "tripped" for g in exact):
        return False
    flipped = {*total.lost, *total.gained}
    results = [result for result in run.results if result.question_id in flipped][:_MOST_QUESTIONS]
    arguments = [*run.rerun, *(result.nodeid for result in results)]
    first = _outcomes(arguments, root)
    if not first or first == {result.key: result.outcome for result in results}:
        return False
    # Only new processes are set against each other: this one may have options that they lack.
    others = (_outcomes(arguments, root) for _ in range(_PROCESSES - 1))
    return any(other.keys() == first.keys() and other != first for other in others)


def _outcomes(arguments: Sequence[str], root: Path) -> dict[tuple[str, str, str], str]:
    """Return what a new pytest gives for each question, or nothing if its run is not valid."""
    with TemporaryDirectory(prefix="memops-") as scratch:
        folder = Path(scratch, "report")
        apart = "--memory-no-gates", f"--memory-report={folder}", f"-ocache_dir={scratch}/cache"
        command = [sys.executable, "-m", "pytest", *arguments, *apart]
        subprocess.run(command, cwd=root, stdin=subprocess.DEVNULL, capture_output=True)
        try:
            report, results = read_report(folder)
        except InputError:
            return {}
    return {} if report.status == "invalid" else {r.key: r.outcome for r in results}
