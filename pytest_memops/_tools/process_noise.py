"""Finds a system whose results are the same within a process, and differ from one to the next.

Python's order of a set does that, and so does a seed that is drawn at import. No repeat in this
process can show it, so a few questions are asked again by a pytest of their own.
"""

import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from pytest_memops._core.results import Result, Retrieved
from pytest_memops._core.run import Run
from pytest_memops._gates.checks import Gate
from pytest_memops._report.contents import read_report
from pytest_memops._util.errors import InputError

#: The processes after which a system is taken to be steady, and the most that are tried.
_IF_STEADY, _PROCESSES = 3, 5
_MOST_QUESTIONS = 40
#: Noise flips questions both ways, so this many losses with no gain are not worth a process.
_PLAIN_LOSS = 7

#: By question, its outcome and its context, which shows noise long before an outcome does.
_Seen = dict[str, tuple[str, list[Retrieved]]]


def varies_by_process(run: Run, gates: Sequence[Gate], root: Path) -> bool:
    """Return whether new processes disagree, and get right what an exact gate trips over."""
    own = [gate for gate in gates if (gate.system, gate.suite) == (run.system, run.suite)]
    exact = [gate for gate in own if gate.kind == "net-loss"]
    lost, gained = {q for g in exact for q in g.lost}, {q for g in exact for q in g.gained}
    if run.may_vary or all(gate.status != "tripped" for gate in exact):
        return False
    if len(lost) >= _PLAIN_LOSS and not gained:
        return False
    scored = [result for result in run.results if result.scored]
    scored.sort(
        key=lambda result: (result.question_id not in lost, result.question_id not in gained)
    )
    asked = scored[:_MOST_QUESTIONS]
    arguments = [*run.rerun, *(result.nodeid for result in asked)]
    first = _ask_anew(run, arguments, root)
    if not first or first == _as_seen(asked):
        return False
    # Only new processes are set against each other: this one may have options that they lack.
    tries = [first]
    while len(tries) < (_IF_STEADY if all(each == first for each in tries) else _PROCESSES):
        tries.append(_ask_anew(run, arguments, root))
        if tries[-1].keys() != first.keys():
            return False
        outcomes = {
            (question, outcome) for each in tries for question, (outcome, _) in each.items()
        }
        if len(outcomes) > len(first) and any((each, "correct") in outcomes for each in lost):
            return True
    return False


def _as_seen(results: Iterable[Result]) -> _Seen:
    return {result.question_id: (result.outcome, result.context) for result in results}


def _ask_anew(run: Run, arguments: Sequence[str], root: Path) -> _Seen:
    """Return what a new pytest gives for each question, or nothing if its run is not valid."""
    with TemporaryDirectory(prefix="memops-") as scratch:
        folder = Path(scratch, "report")
        apart = "--memory-no-gates", f"--memory-report={folder}", f"-ocache_dir={scratch}/cache"
        with_contexts = "--memory-shard=1/1"
        command = [sys.executable, "-m", "pytest", *arguments, *apart, with_contexts]
        subprocess.run(command, cwd=root, stdin=subprocess.DEVNULL, capture_output=True)
        try:
            report, results = read_report(folder)
        except InputError:
            return {}
    own = (result for result in results if result.key[:2] == (run.system, run.suite))
    return {} if report.status == "invalid" else _as_seen(own)
