"""The tables that every report shares, as plain text."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pytest_memops._core.model import Ability
from pytest_memops._core.results import BLAMES, PHASES, Result, Stage
from pytest_memops._core.run import OVERALL
from pytest_memops._metrics.table import metric_named
from pytest_memops._metrics.tally import Tally
from pytest_memops._report.model import Cost, RunReport, Share
from pytest_memops._util.text import counted

CELL_LEGEND = "Each cell has correct/scored, the score and its 95% interval."


class Table(NamedTuple):
    """Headers and rows of text, not yet escaped for any format."""

    headers: list[str]
    rows: list[list[str]]

    def without(self, *headers: str) -> "Table":
        kept = [column for column, header in enumerate(self.headers) if header not in headers]
        first, *rest = ([row[column] for column in kept] for row in (self.headers, *self.rows))
        return Table(first, rest)


class Cells(NamedTuple):
    """A tally as text."""

    fraction: str
    percent: str
    interval: str
    tokens: str


def abilities_table(runs: Sequence[RunReport]) -> Table:
    present = [ability for ability in Ability if any(ability in run.abilities for run in runs)]
    rows = {ability.value: [run.abilities.get(ability) for run in runs] for ability in present}
    rows[OVERALL] = [run.overall for run in runs]
    if any(run.needs_memory for run in runs):
        rows["needs memory"] = [run.needs_memory for run in runs]
    if any(run.undisputed for run in runs):
        rows["undisputed"] = [run.undisputed for run in runs]
    return scores_table("ability", runs, rows)


def categories_table(runs: Sequence[RunReport]) -> Table:
    return _groups_table("category", runs, [run.categories for run in runs])


def _groups_table(kind: str, runs: Sequence[RunReport], tallies: list[dict[str, Tally]]) -> Table:
    names = sorted(set().union(*tallies))
    return scores_table(kind, runs, {name: [own.get(name) for own in tallies] for name in names})


def scores_table(
    kind: str, runs: Sequence[RunReport], rows: dict[str, list[Tally | None]]
) -> Table:
    if len(runs) > 1:
        cells = [[name, *map(_in_one_cell, row)] for name, row in rows.items()]
        cells.append(["context tokens", *(cells_of(run.overall).tokens for run in runs)])
        return Table([kind, *(run.system for run in runs)], cells)
    score = score_name(runs[0])
    return Table(
        [kind, "correct", score, "95% interval", "context tokens", "skipped", "errors"],
        [
            [name, *cells_of(tally), str(tally.skipped or ""), str(tally.errors or "")]
            for name, (tally,) in rows.items()
            if tally
        ],
    )


def score_name(run: RunReport) -> str:
    return "evidence found" if run.mode == "evidence" else "accuracy"


def cells_of(tally: Tally) -> Cells:
    count = f"{tally.correct}/{tally.scored}"
    if tally.errors or tally.accuracy is None or tally.interval is None:
        return Cells(count, "invalid" if tally.errors else "-", "-", "-")
    low, high = math.floor(100 * tally.interval[0]), math.ceil(100 * tally.interval[1])
    tokens = _number(tally.context_tokens, ",.0f")
    return Cells(count, f"{tally.accuracy:.1%}", f"{low}-{high}", tokens)


def _in_one_cell(tally: Tally | None) -> str:
    if tally is None:
        return "-"
    if tally.errors:
        return f"invalid, {counted(tally.errors, 'error')}"
    if not tally.scored:
        return "skipped"
    return "{} {} ({})".format(*cells_of(tally))


def metrics_table(runs: Sequence[RunReport], section: str | None = None) -> Table:
    names = dict.fromkeys(name for run in runs for name in run.metrics)
    shown = [name for name in names if section in (None, metric_named(name).section)]
    rows = [[name, *(_metric_cell(name, run) for run in runs)] for name in shown]
    return Table(["metric", *(run.system for run in runs)], rows)


def _metric_cell(name: str, run: RunReport) -> str:
    cell = figure(name, run.metrics.get(name))
    if name in run.metrics and name in run.counted:
        return f"{cell} of {run.counted[name]:,}"
    return cell


def figure(name: str, value: float | None) -> str:
    return _number(value, ",.0f" if metric_named(name).unit == "count" else ".4f")


def _number(value: float | None, spec: str) -> str:
    return "-" if value is None else format(value, spec)


def cost_table(costs: Sequence[tuple[str, Mapping[Stage, Cost]]]) -> Table:
    headers = ["calls", "cached", "tokens in", "tokens out", "p50", "p95", "cost"]
    rows = [[name, stage, *_cost_cells(own[stage])] for name, own in costs for stage in own]
    return Table(["system", "stage", *headers], rows)


def _cost_cells(cost: Cost) -> Iterator[str]:
    for count in (cost.calls, cost.cache_hits, cost.input_tokens, cost.output_tokens):
        yield f"{count:,}"
    for seconds in (cost.p50_seconds, cost.p95_seconds):
        yield "-" if seconds is None else f"{seconds * 1000:,.0f} ms"
    yield _number(cost.money, ".4f")


def _funnel(run: RunReport, results: Sequence[Result]) -> Table:
    columns = BLAMES if "unknown" in run.blame else PHASES
    rows = [
        [name, *("" if stage == "unknown" else _share(shares.get(stage)) for stage in columns)]
        for name, shares in run.stages.items()
    ]
    rows.append(["wrong, by blame", *(str(run.blame.get(stage, 0)) for stage in columns)])
    own = run.as_run(results).results
    if approximate := [r.blame for r in own if r.diagnosis and r.diagnosis.approximate]:
        rows.append(["of which approximate", *(str(approximate.count(stage)) for stage in columns)])
    return Table(["ability", *columns], rows)


def _share(share: Share | None) -> str:
    return f"{share.passed}/{share.of} {share.passed / share.of:4.0%}" if share else "-"


def all_tables(runs: Sequence[RunReport], results: Sequence[Result]) -> Iterator[tuple[str, Table]]:
    if any(set(run.categories) != set(run.abilities) for run in runs):
        yield "Categories", categories_table(runs)
    yield from detail_tables(runs, results)
    yield "Metrics", metrics_table(runs)
    yield "Cost", cost_table([(run.system, run.cost) for run in runs])


def detail_tables(
    runs: Sequence[RunReport], results: Sequence[Result]
) -> Iterator[tuple[str, Table]]:
    """Yield the titled tables that only some runs have."""
    if any(run.undisputed for run in runs):
        abilities = [a for a in Ability if any(a in run.undisputed_abilities for run in runs)]
        kept = {a.value: [run.undisputed_abilities.get(a) for run in runs] for a in abilities}
        yield "Without the disputed questions", scores_table("ability", runs, kept)
    for facet in dict.fromkeys(facet for run in runs for facet in run.facets):
        tallies = [run.facets.get(facet, {}) for run in runs]
        yield f"By {facet}", _groups_table(facet, runs, tallies)
    if (lifecycle := metrics_table(runs, "lifecycle")).rows:
        judged = "the context" if runs[0].mode == "evidence" else "the answers"
        yield f"Lifecycle, judged on {judged}", lifecycle
    # A diagnosis is shown only for the runs without errors.
    runs = [run for run in runs if not run.overall.errors]
    for run in runs:
        if run.stages or run.blame:
            title = f"{run.system}: of the questions that reached each stage, those that passed"
            yield title, _funnel(run, results)
    if (store := metrics_table(runs, "store")).rows:
        yield "Management of the store", store
    if delays := sorted({delay for run in runs for delay in run.retention}):
        rows = [[str(d), *(_share(run.retention.get(d)) for run in runs)] for d in delays]
        yield "Retention", Table(["sessions since the evidence", *(r.system for r in runs)], rows)
