"""Joins the reports of shards, and gates the whole."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from pytest_memops._core.results import Result
from pytest_memops._core.run import Run
from pytest_memops._core.settings import FILE_READER
from pytest_memops._engine.conclusion import conclude
from pytest_memops._gates.policy import Policy, overridden
from pytest_memops._report.contents import LAST_VALID, folder_of, read_report
from pytest_memops._report.folder import check_report_folder
from pytest_memops._report.model import Report
from pytest_memops._util.errors import InputError
from pytest_memops._util.text import some_of

Shard = tuple[Path, Report, list[Result]]


def merge(paths: Sequence[Path], folder: Path, gates: Policy) -> tuple[Report, list[Result]]:
    """Store and return the report of the whole run. `gates` override those of the shards."""
    written = {folder.resolve(), folder.resolve() / LAST_VALID}
    if written & {folder_of(path).resolve() for path in paths}:
        raise InputError(f"--report={folder} would overwrite a shard. Name another folder.")
    shards = [(path, *read_report(path)) for path in paths]
    _check_all_there(shards)
    runs = _joined(shards)
    # Errors are found again from the results. A shard can be invalid for other reasons too.
    problems = [
        f"{path}: {problem}"
        for path, report, own in shards
        if all(result.outcome != "error" for result in own)
        for problem in report.problems
    ]
    policy = _policy(shards, gates)
    has_answers = any(each.conditions.reader not in (None, FILE_READER) for each in runs)
    check_report_folder(folder, has_answers=has_answers, is_shard=False)
    commit = next((report.commit for _, report, _ in shards if report.commit), None)
    ended = conclude(runs, policy, root=Path.cwd(), folder=folder, problems=problems, commit=commit)
    return ended.report, ended.results


def _check_all_there(shards: Sequence[Shard]) -> None:
    numbers, counts = Counter[int](), set[int]()
    for path, report, _ in shards:
        if report.unfinished:
            raise InputError(f"a gap: {path} holds no results. {report.problems[0]}")
        if report.policy.shard is None:
            raise InputError(f"{path}: was not made with --memory-shard.")
        numbers[report.policy.shard[0]] += 1
        counts.add(report.policy.shard[1])
    if len(counts) > 1:
        raise InputError(f"the shards come from different splits: into {sorted(counts)}.")
    (count,) = counts
    if repeated := [f"{number}/{count}" for number, times in numbers.items() if times > 1]:
        raise InputError(f"an overlap: shard {some_of(repeated)} is given more than once.")
    if missing := [f"{number}/{count}" for number in range(1, count + 1) if number not in numbers]:
        raise InputError(f"a gap: shard {some_of(missing)} is missing.")


def _joined(shards: Sequence[Shard]) -> list[Run]:
    runs: dict[tuple[str, str], Run] = {}
    for path, report, results in shards:
        for part in (each.as_run(results) for each in report.runs):
            whole = runs.setdefault((part.system, part.suite), part)
            if whole is part:
                continue
            if differences := whole.conditions.differences(part.conditions):
                changes = "; ".join(differences)
                raise InputError(f"{path}: was made under other settings: {changes}.")
            if whole.system_setup != part.system_setup:
                raise InputError(f"{path}: {part.system} had other options, model or diagnosis.")
            whole.uses_llm |= part.uses_llm
            whole.calls_out |= part.calls_out
            if whole.repeats != part.repeats:
                whole.repeats = min(whole.repeats or 1, part.repeats or 1)
            whole.about |= part.about
            whole.calls += part.calls
            whole.results += part.results
    for whole in runs.values():
        _check_each_question_once(whole)
    if not runs:
        raise InputError("the shards hold no question.")
    return list(runs.values())


def _check_each_question_once(whole: Run) -> None:
    asked = Counter(result.question_id for result in whole.results)
    if repeated := [question_id for question_id, times in asked.items() if times > 1]:
        raise InputError(f"an overlap: {whole.label} has {some_of(repeated)} more than once.")
    for ability, size in whole.sizes.items():
        if 0 < (found := len(whole.within(ability))) != size:
            raise InputError(f"a gap: {whole.label} has {found} of {size} {ability} questions.")


def _policy(shards: Sequence[Shard], gates: Policy) -> Policy:
    policy, *others = (report.policy.model_copy(update={"shard": None}) for _, report, _ in shards)
    if any(other != policy for other in others):
        raise InputError("the shards were given different gates or samples.")
    policy.limits = overridden(policy.limits, gates.limits)
    policy.baseline = gates.baseline or policy.baseline
    policy.update_baseline = gates.update_baseline
    policy.accept_collapse = gates.accept_collapse
    # Shards are often run with gates off, since a shard applies none anyway.
    policy.gates_off = gates.gates_off
    policy.check()
    return policy
