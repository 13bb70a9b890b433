"""Scores over time: stored reports in the order of their dates, and what may be compared."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from pytest_memops._core.model import Ability
from pytest_memops._core.run import OVERALL
from pytest_memops._metrics.tally import Tally
from pytest_memops._report.model import Report, RunReport
from pytest_memops._report.tables import Table, cells_of, score_name
from pytest_memops._report.terminal import render_table
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown
from pytest_memops._util.text import counted, natural_order, one_line
from pytest_memops._util.validation import read_stored

_REPORT = "report.json"
_BAR_WIDTH = 21


class Stored(NamedTuple):
    path: Path
    report: Report

    @property
    def name(self) -> str:
        return shown(self.path.parent if self.path.name == _REPORT else self.path)


@dataclass(frozen=True)
class Entry:
    """One report's run of a system on a suite."""

    stored: Stored
    run: RunReport
    #: How its conditions differ from those of the last entry that has a score.
    changes: Sequence[str] = ()

    @property
    def when(self) -> str:
        return date_of(self.stored.report) or "no date"

    @property
    def commit(self) -> str:
        return commit_of(self.stored.report)

    @property
    def status(self) -> str:
        """The report's status as it concerns this run: another's gate may have tripped."""
        report, run = self.stored.report, self.run
        if report.status == "invalid":
            return "invalid"
        if run.left_out():
            return "partial"
        tripped = {(gate.system, gate.suite) for gate in report.gates if gate.status == "tripped"}
        return "regressed" if (run.system, run.suite) in tripped else "passed"

    def score(self, name: str = OVERALL) -> Tally | None:
        """Return the tally of an ability, or of all. An invalid or partial run has none."""
        if self.status in ("invalid", "partial"):
            return None
        tally = self.run.overall if name == OVERALL else self.run.abilities.get(Ability(name))
        return tally if tally and tally.interval and not tally.errors else None


@dataclass
class Trend:
    """One system on one suite, from the oldest report to the newest."""

    label: str
    entries: list[Entry] = field(default_factory=list)

    def add(self, stored: Stored, run: RunReport) -> None:
        entry = Entry(stored, run)
        before = next((each for each in reversed(self.entries) if each.score()), None)
        if before and entry.score():
            entry = Entry(stored, run, _changes(before, entry))
        self.entries.append(entry)

    @property
    def abilities(self) -> list[str]:
        return [each.value for each in Ability if any(e.score(each) for e in self.entries)]

    @property
    def score_name(self) -> str:
        scored = [entry for entry in self.entries if entry.score()] or self.entries
        return ", then ".join(dict.fromkeys(score_name(entry.run) for entry in scored))

    def overall_table(self) -> Table:
        headers = ["#", "date (UTC)", "commit", "status", "correct", self.score_name]
        rows = []
        for number, entry in self._numbered():
            tally = entry.score()
            cells = cells_of(tally)[:3] if tally else ("-", "no score", "-")
            about = number, entry.when, entry.commit or "-", entry.status
            rows.append([*about, *cells, entry.stored.name])
        return Table([*headers, "95% interval", "report"], rows)

    def abilities_table(self) -> Table:
        abilities = self.abilities
        rows = [
            [number, *(_with_interval(entry.score(ability)) for ability in abilities)]
            for number, entry in self._numbered()
            if entry.score()
        ]
        return Table(["#", *abilities], rows)

    def notes(self) -> Iterator[str]:
        for number, entry in self._numbered():
            if entry.changes:
                yield f"{number} is not comparable with those before: {'; '.join(entry.changes)}."
            elif errors := entry.run.overall.errors:
                failed = counted(errors, "question")
                yield f"{number} is invalid, so it has no score: {failed} had no result."
            elif entry.status == "invalid":
                problems = one_line(" ".join(entry.stored.report.problems), 200)
                yield f"{number} is invalid, so it has no score. {problems}"
            elif entry.status == "partial":
                left_out = counted(entry.run.left_out(), "question")
                yield f"{number} is partial, so it has no score: {left_out} did not run."

    def _numbered(self) -> Iterator[tuple[str, Entry]]:
        for number, entry in enumerate(self.entries, 1):
            yield f"#{number}{'*' if entry.changes else ''}", entry


def trends_in(paths: Sequence[Path]) -> tuple[list[Trend], list[str]]:
    """Return a trend for each system and suite, and remarks on the reports themselves."""
    reports = _in_order([stored for path in paths for stored in _reports_at(path)])
    trends: dict[str, Trend] = {}
    for stored in reports:
        for run in stored.report.runs:
            trends.setdefault(run.label, Trend(run.label)).add(stored, run)
    notes = [f"{stored.name} holds no results." for stored in reports if not stored.report.runs]
    if any(not stored.report.created_at and stored.report.runs for stored in reports):
        notes.append("Reports with no date come first, in the order given.")
    return list(trends.values()), notes


def date_of(report: Report) -> str:
    return f"{_in_utc(report.created_at):%Y-%m-%d %H:%M}" if report.created_at else ""


def commit_of(report: Report) -> str:
    return (report.commit or "")[:8]


def render_trend(trend: Trend) -> Iterator[str]:
    """Yield the trend's lines for a terminal."""
    table = trend.overall_table()
    if all(entry.stored.report.created_at for entry in trend.entries):
        table = table.without("report")
    rows = [[*row, _bar(e.score())] for row, e in zip(table.rows, trend.entries, strict=True)]
    yield from (one_line(trend.label), "")
    yield from (render_table(Table([*table.headers, "0 to 100%"], rows)), "")
    if trend.abilities:
        yield from (render_table(trend.abilities_table()), "")
    if notes := [one_line(note, 2000) for note in trend.notes()]:
        yield from (*notes, "")


def _bar(tally: Tally | None) -> str:
    """Return the score and its interval as a picture, such as `....---o---....`."""
    if not tally or tally.accuracy is None or tally.interval is None:
        return ""
    low, high, at = (round(x * (_BAR_WIDTH - 1)) for x in (*tally.interval, tally.accuracy))
    return ("." * low).ljust(at, "-") + "o".ljust(high - at + 1, "-").ljust(_BAR_WIDTH - at, ".")


def _with_interval(tally: Tally | None) -> str:
    return "{0.percent} ({0.interval})".format(cells_of(tally)) if tally else "-"


def _changes(before: Entry, after: Entry) -> list[str]:
    old, new = before.run.conditions, after.run.conditions
    changes = old.model_copy(update={"dataset": new.dataset}).differences(new)
    if old.dataset != new.dataset:
        changes.append("the suite's content changed")
    samples = [entry.stored.report.policy.sample or "all" for entry in (before, after)]
    if samples[0] != samples[1]:
        changes.append("the sample was {}, now {}".format(*samples))
    return changes


def _reports_at(path: Path) -> list[Stored]:
    """Return the report at the path or, for a folder of reports, all that it holds."""
    if not path.is_dir():
        return [_read(path)]
    if (path / _REPORT).exists():
        return [_read(path / _REPORT)]
    found = [_read(file) for file in path.rglob(_REPORT)]
    for file in path.glob("*.json"):
        with suppress(InputError):  # a baseline, say
            found.append(_read(file))
    if not found:
        raise InputError(f"{shown(path)}: holds no {_REPORT}. Name the folder that a run wrote.")
    return sorted(found, key=lambda stored: natural_order(str(stored.path)))


def _read(path: Path) -> Stored:
    return Stored(path, read_stored(path, Report, "report"))


def _in_order(reports: Sequence[Stored]) -> list[Stored]:
    """Return the reports by date, each once. Those with no date are of an older release."""
    undated: dict[Path, Stored] = {}
    dated: dict[tuple[datetime, str], Stored] = {}
    for stored in reports:
        if at := stored.report.created_at:
            dated.setdefault((_in_utc(at), stored.report.model_dump_json()), stored)
        else:
            undated.setdefault(stored.path.resolve(), stored)
    return [*undated.values(), *(dated[key] for key in sorted(dated, key=lambda key: key[0]))]


def _in_utc(at: datetime) -> datetime:
    return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
