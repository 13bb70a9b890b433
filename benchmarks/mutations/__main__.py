"""Plant each mutation, run what a user's CI would, and count the bugs caught and the false alarms.

    cd benchmarks && python -m mutations [NAME ...] [--system=copier] [--set=first]

A baseline is recorded with the sound system. Each mutant then gets a pytest process of its own,
with that baseline and `--memory-check`. Only exit 1 catches a bug, and any exit but 0 on a harmless
change is a false alarm.
"""

import argparse
import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from xml.etree import ElementTree

import pytest
from tabulate import tabulate

from mutations.catalogue import SETS, Mutation, mutations
from mutations.systems import SYSTEMS
from mutations.witnesses import holds

CONFTEST = """\
import sys
import pytest

sys.path.insert(0, {benchmarks!r})
from mutations.catalogue import mutations
from mutations.systems import Server

@pytest.fixture(scope="session")
def {system}(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    system = mutations()[{mutation!r}].planted_in({system!r})
    return lambda scope: system(scope, server)
"""
#: Imported once, before the processes are forked, since that is much of a run's time.
PRELOADED = ["pytest_memops._engine.evaluate", "pytest_memops._scoring.models.runner"]
#: Only these are loaded in the forked processes, for the same reason.
PLUGINS = ["-p", "memops", "-p", "asyncio", "-p", "xdist"]


@dataclass(frozen=True)
class Outcome:
    """How pytest ended for one mutant, and the names of what failed."""

    mutation: Mutation
    system: str
    exit_code: int
    failures: list[str]

    @property
    def verdict(self) -> str:
        if self.mutation.witness:
            return "caught" if self.exit_code == 1 else "MISSED"
        return "passed" if self.exit_code == 0 else "FALSE ALARM"

    def __str__(self) -> str:
        causes = ", ".join(self.failures)
        if self.exit_code not in (0, 1):
            causes = f"exit {self.exit_code} {causes}"
        mutation = self.mutation
        return f"{self.verdict:12}{self.system:9}{mutation.family:12}{mutation.name:29}{causes}"


class Project:
    """A user's project, whose one memory system has a baseline and is then changed."""

    def __init__(self, folder: Path, system: str, suites: list[str]) -> None:
        self.folder, self.system = folder, system
        common = [f"--memory-system={system}", "--junitxml=junit.xml", "--basetemp=tmp"]
        self.checks = [*common, "--memory-check"]
        self.gate = [*common, "--memory-baseline=baseline.json"]
        self.gate += [f"--memory-suite={suite}" for suite in suites]
        (folder / "logs").mkdir(parents=True, exist_ok=True)
        (folder / "pytest.ini").write_text("[pytest]\n")

    def plant(self, mutation: str) -> None:
        benchmarks = str(Path(__file__).resolve().parents[1])
        text = CONFTEST.format(benchmarks=benchmarks, system=self.system, mutation=mutation)
        (self.folder / "conftest.py").write_text(text)

    def record_baseline(self) -> None:
        self.plant("unchanged")
        (self.folder / "baseline.json").unlink(missing_ok=True)
        if self.pytest("baseline", [*self.gate, "--memory-update-baseline"]):
            log = (self.folder / "logs/baseline.txt").read_text()
            sys.exit(f"No baseline could be recorded for {self.system}:\n{log}")

    def test(self, mutation: Mutation, runs: list[list[str]]) -> Outcome:
        self.plant(mutation.name)
        junit = self.folder / "junit.xml"
        for options in runs:
            junit.unlink(missing_ok=True)
            if exit_code := self.pytest(mutation.name, options):
                break
        failures = list(dict.fromkeys(_failures(junit))) if junit.exists() else []
        return Outcome(mutation, self.system, exit_code, failures)

    def runs(self, kind: str) -> list[list[str]]:
        """Return the options of each pytest run that a mutant may get."""
        return {
            "both": [[*self.gate, "--memory-check"]],
            "gate": [self.gate],
            "checks": [self.checks],
            "quick": [[*self.checks, "--exitfirst"], self.gate],
        }[kind]

    def pytest(self, log: str, options: list[str]) -> int:
        arguments = (self.folder, self.folder / f"logs/{log}.txt", options)
        process = multiprocessing.get_context("fork").Process(target=_pytest, args=arguments)
        process.start()
        process.join()
        return process.exitcode

    def seconds(self, runs: list[list[str]]) -> float:
        """Return how long the sound system takes from a cold start, as in a user's CI."""
        self.plant("unchanged")
        started = time.perf_counter()
        for options in runs:
            command = [sys.executable, "-m", "pytest", *options]
            subprocess.run(command, cwd=self.folder, capture_output=True, check=False)
        return time.perf_counter() - started


def _pytest(folder: Path, log: Path, options: list[str]) -> None:
    os.chdir(folder)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    sys.dont_write_bytecode = True  # each mutant's conftest.py has the same path
    with log.open("a") as file:
        os.dup2(file.fileno(), sys.stdout.fileno())
        os.dup2(file.fileno(), sys.stderr.fileno())
    sys.exit(int(pytest.main([*PLUGINS, *options])))


def _failures(junit: Path) -> Iterator[str]:
    """Yield "gate", "leak" or a check's name for each failure in a JUnit file."""
    for case in ElementTree.parse(junit).iter("testcase"):
        if case.find("failure") is None:
            continue
        name = case.attrib["name"]
        if case.attrib["classname"] != "gates":
            yield re.sub(r"^\w+\[(.*)\]$", r"\1", name)
        elif "leak" in name:
            yield "leak"
        else:
            yield "gate"


def totals(outcomes: list[Outcome]) -> str:
    """Return the table of counts. A mutation counts once for each system that it is planted in."""
    groupings: list[Callable[[Outcome], str]] = [
        lambda outcome: outcome.mutation.family,
        lambda outcome: outcome.system,
        lambda outcome: f"{outcome.mutation.set} set",
        lambda outcome: "all",
    ]
    rows = []
    for grouping in groupings:
        for group in dict.fromkeys(map(grouping, outcomes)):
            verdicts = [outcome.verdict for outcome in outcomes if grouping(outcome) == group]
            caught = _share(verdicts.count("caught"), verdicts.count("MISSED"))
            alarms = _share(verdicts.count("FALSE ALARM"), verdicts.count("passed"))
            rows.append([group, caught, alarms])
    return tabulate(rows, ["", "Bugs caught", "False alarms"], tablefmt="github")


def _share(these: int, others: int) -> str:
    return f"{these}/{these + others} ({these / (these + others):.0%})" if these + others else ""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m mutations", description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("names", nargs="*", help="mutations or families, with * as a wildcard; by default all")
    add("--system", choices=SYSTEMS)
    add("--set", choices=SETS)
    add(
        "--run",
        choices=["both", "gate", "checks", "quick"],
        default="both",
        help="gate and checks in one run, one of them, or the gate only where the checks pass",
    )
    add("--suite", action="append", help="what the gate runs on, in place of the starter")
    add("--keep", type=Path, metavar="DIR", help="keep each run's output there")
    add("--list", action="store_true", help="describe the mutations, and run nothing")
    arguments = parser.parse_args()
    arguments.chosen = [
        mutation
        for mutation in mutations().values()
        if arguments.set in (None, mutation.set)
        and arguments.system in (None, *mutation.systems)
        and any(fnmatch(mutation.name, n) or mutation.family == n for n in arguments.names or "*")
    ]
    if not arguments.chosen:
        parser.error("no mutation is chosen: --list shows their names")
    return arguments


def measure(project: Project, chosen: list[Mutation], run: str) -> Iterator[Outcome]:
    if run != "checks":
        project.record_baseline()
    for mutation in chosen:
        if mutation.witness and holds(mutation.witness, mutation.planted_in(project.system)):
            sys.exit(f"{mutation.name} does no harm to {project.system}: its witness still holds.")
        outcome = project.test(mutation, project.runs(run))
        print(outcome, flush=True)
        yield outcome


def main() -> None:
    arguments = parse_arguments()
    if arguments.list:
        rows = [[m.family, m.name, m.change.__doc__, m.report] for m in arguments.chosen]
        print(tabulate(rows, ["Family", "Name", "Change", "Report"], tablefmt="github"))
        return
    for module in PRELOADED:
        __import__(module)
    suites = [str(Path(s).resolve()) if Path(s).exists() else s for s in arguments.suite or []]
    outcomes: list[Outcome] = []
    with tempfile.TemporaryDirectory() as scratch:
        root = (arguments.keep or Path(scratch)).resolve()
        projects = {name: Project(root / name, name, suites or ["starter"]) for name in SYSTEMS}
        for name, project in projects.items():
            chosen = [mutation for mutation in arguments.chosen if name in mutation.systems]
            if chosen and arguments.system in (None, name):
                outcomes += measure(project, chosen, arguments.run)
        print(f"\n{totals(outcomes)}")
        if any(outcome.system == "copier" for outcome in outcomes):
            seconds = projects["copier"].seconds(projects["copier"].runs(arguments.run))
            print(f"\nOne run of the copier takes {seconds:.1f} s.")


if __name__ == "__main__":
    main()
