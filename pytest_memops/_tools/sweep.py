"""Compiles a suite to several lengths, and has pytest run them all."""

import os
import re
import shutil
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from pytest_memops._core.model import Ability, Suite
from pytest_memops._gates.policy import KINDS
from pytest_memops._report.folder import Placeholder, check_report_folder
from pytest_memops._report.model import EXIT_CODES, Report
from pytest_memops._tools.convert import writing
from pytest_memops._tools.generate.compiler import Compiled, Length, compile_suite
from pytest_memops._tools.generate.filler import FillerPool
from pytest_memops._tools.pytest_process import run_pytest
from pytest_memops._util.errors import InputError, QuestionError
from pytest_memops._util.files import require_unused, shown
from pytest_memops._util.text import one_line
from pytest_memops._util.validation import read_stored

# Hidden, or pytest would take its files for cases of the project.
_OWN_FOLDER = ".compiled"
_OWN_FILE = re.compile(r"\d+-(sessions|tokens)(/filler\.jsonl|/[^/]+\.memory\.yaml)?")
_OWN_MARK = re.compile(rb'"holds": "filler"|by\s+memops\s+compile')
_GATES = {f"--memory-{name}" for name in (*KINDS, "baseline", "update-baseline")}


class Sweep:
    """A suite at several lengths, whose files are kept for the commands that rerun a question."""

    def __init__(self, report_folder: Path, out: Path | None) -> None:
        self._report_folder = report_folder
        self._out = out or report_folder.resolve() / _OWN_FOLDER
        self._replaces_earlier = out is None

    def compile(
        self, lengths: Sequence[Length], load: Callable[[], tuple[Suite, FillerPool]]
    ) -> dict[str, Compiled]:
        """Write the suite at each length, and return the sizes by the name of the folder."""
        check_report_folder(self._report_folder, has_answers=False, is_shard=False)
        placeholder = Placeholder(self._report_folder)  # loading and compiling can take minutes
        placeholder.put(None)
        try:
            if self._replaces_earlier:
                _require_compiled_by_us(self._out)
            else:
                require_unused(self._out)
            return self._write(lengths, *load())
        finally:
            placeholder.cancel()  # pytest puts its own

    def run(self, names: Iterable[str], arguments: Sequence[str]) -> tuple[int, Report | None]:
        """Return pytest's exit status and the report, if it stored one. An invalid run raises."""
        folder = self._report_folder.resolve()
        ours = ["-qq", "-m", " or ".join(Ability), "--memory-diagnose", f"--memory-report={folder}"]
        ours += [f"--memory-suite={self._out.resolve() / name}" for name in names]
        if not any(each.partition("=")[0] in _GATES for each in arguments):
            ours.append("--memory-no-gates")  # the project's own were set for another suite
        status, progress = run_pytest([*ours, *arguments])
        if progress.report_stored:
            report = read_stored(folder / "report.json", Report, "report")
            if report.status != "invalid" and status in EXIT_CODES.values():
                return status, report
            causes = one_line(" ".join(report.problems))
        elif progress.unfinished:
            causes = "pytest was ended early."
        else:
            return status, None
        raise QuestionError(f"the run is invalid, so no length has a score. {causes}".strip())

    def _write(
        self, lengths: Sequence[Length], suite: Suite, pool: FillerPool
    ) -> dict[str, Compiled]:
        compiled = {}
        with writing(self._out) as folder:
            folder.mkdir()
            for length in lengths:
                name = f"{length.amount}-{length.unit}"
                compiled[name] = compile_suite(suite, length, pool, folder / name)
            if self._replaces_earlier and self._out.exists():
                _require_compiled_by_us(self._out)
                shutil.rmtree(self._out)
        return compiled


def _require_compiled_by_us(folder: Path) -> None:
    if not os.path.lexists(folder):
        return
    foreign = [folder]
    if folder.is_dir() and not folder.is_symlink():
        foreign = [path for path in folder.rglob("*") if not _is_compiled(path, folder)]
    if foreign:
        raise InputError(
            f"{shown(foreign[0])} is not from an earlier sweep, so it will not be replaced. "
            "Move it, or name a new folder with --out."
        )


def _is_compiled(path: Path, folder: Path) -> bool:
    if path.is_symlink() or not _OWN_FILE.fullmatch(path.relative_to(folder).as_posix()):
        return False
    if path.is_dir():
        return True
    with path.open("rb") as file:
        return bool(_OWN_MARK.search(file.read(4096)))
