"""The reports under the root."""

from contextlib import suppress
from pathlib import Path

from pytest_memops._report import wording
from pytest_memops._report.comparison import Comparison, compare
from pytest_memops._report.contents import read_report
from pytest_memops._report.html import charts
from pytest_memops._report.html.page import render_html
from pytest_memops._report.model import Report, RunReport
from pytest_memops._report.tables import score_name
from pytest_memops._ui.root import Root
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import read_text
from pytest_memops._util.validation import read_stored


class Reports:
    def __init__(self, root: Root) -> None:
        self._root = root

    def listed(self) -> list[dict[str, object]]:
        """Return a summary of each report, the newest first."""
        found = [f for _, files in self._root.folders() for f in files if f.name == "report.json"]
        listed = []
        for file in sorted(found, key=lambda file: -file.stat().st_mtime):
            with suppress(InputError):  # other tools write files of this name too
                listed.append(summary(self._root, file.parent))
        return listed

    def page(self, path: str) -> str:
        folder = self._folder(path)
        if (stored := folder / "report.html").exists():
            return read_text(stored)
        return render_html(*read_report(folder))

    def compared(self, before: str, after: str) -> dict[str, object]:
        comparisons, unpaired = compare(self._folder(before), self._folder(after))
        return {"comparisons": [*map(_shown, comparisons)], "unpaired": unpaired}

    def _folder(self, name: str) -> Path:
        folder = self._root.locate(name)
        if not all(map(self._root.holds, folder.glob("*"))):
            raise InputError(f"{name}: holds a link out of {self._root.path}.")
        return folder


def summary(root: Root, folder: Path) -> dict[str, object]:
    report = read_stored(folder / "report.json", Report, "report")
    _, *remarks = wording.decision(report)
    return {
        "path": root.name_of(folder),
        "written": (folder / "report.json").stat().st_mtime,
        "status": report.status,
        "gates": len(report.gates),
        "problems": report.problems,
        "tripped": [wording.gate_line(gate) for gate in report.gates if gate.status == "tripped"],
        "remarks": [each for each in remarks if each not in report.problems],
        "runs": [{"label": run.label, "score": _score(report, run)} for run in report.runs],
    }


def _score(report: Report, run: RunReport) -> str:
    if not charts.with_score(charts.without_problems(report, [run])):
        return "no score"
    (overall,) = charts.scores([run])["overall"]
    return f"{overall.percent} {score_name(run)} ({overall.fraction})"


def _shown(comparison: Comparison) -> dict[str, object]:
    run, flips = comparison.after, comparison.flips
    texts = {result.question_id: result.question for result in run.results}
    return {
        "system": run.system,
        "suite": run.suite,
        "title": comparison.title,
        "remarks": comparison.remarks,
        "table": comparison.table._asdict(),
        "lost": [(each, texts[each]) for each in flips.lost],
        "gained": [(each, texts[each]) for each in flips.gained],
    }
