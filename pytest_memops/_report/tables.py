"""The tables that every report shares, as plain text."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pytest_memops._core.model import Ability
from pytest_memops._core.results import BLAMES, PHASES, Result, Stage
from pytest_memops._core.run import OVERALL, split_name
from pytest_memops._metrics.table import COUNTS, DIAGNOSIS_METRICS, LIFECYCLE_METRICS
from pytest_memops._metrics.tally import Tally
from pytest_memops._report.model import Cost, RunReport, Share
from pytest_memops._util.text import counted

CELL_LEGEND = "Each cell has correct/scored, the score and its 95% interval."


class Table(NamedTuple):
    headers: list[str]
    rows: list[list[str]]

    def without(self, *headers: str) -> "Table":
        kept = [column for column, header in enumerate(self.headers) if header not in headers]
        first, *rest = ([row[column] for column in kept] for row in (self.headers, *self.rows))
        return Table(first, rest)


class Cells(NamedTuple):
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
    names = sorted({name for run in runs for name in run.categories})
    return scores_table(
        "category", runs, {n: [run.categories.get(n) for run in runs] for n in names}
    )


def scores_table(
    kind: str, runs: Sequence[RunReport], rows: dict[str, list[Tally | None]]
) -> Table:
    if len(runs) > 1:
        headers = [kind, *(run.system for run in runs)]
        cells = [[name, *map(_in_one_cell, row)] for name, row in rows.items()]
        return Table(
            headers, [*cells, ["context tokens", *(cells_of(r.overall).tokens for r in runs)]]
        )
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
    tokens = "-" if tally.context_tokens is None else f"{tally.context_tokens:,.0f}"
    return Cells(count, f"{tally.accuracy:.1%}", f"{low}-{high}", tokens)


def _in_one_cell(tally: Tally | None) -> str:
    if tally is None:
        return "-"
    if tally.errors or not tally.scored:
        return f"invalid, {counted(tally.errors, 'error')}" if tally.errors else "skipped"
    return "{} {} ({})".format(*cells_of(tally))


def metrics_table(runs: Sequence[RunReport], only: Sequence[str] | None = None) -> Table:
    names = dict.fromkeys(name for run in runs for name in run.metrics)
    rows = [
        [name, *(_metric_cell(name, run) for run in runs)]
        for name in names
        if only is None or name in only
    ]
    return Table(["metric", *(run.system for run in runs)], rows)


def _metric_cell(name: str, run: RunReport) -> str:
    cell = figure(name, run.metrics.get(name))
    if name in run.metrics and name in run.counted:
        return f"{cell} of {run.counted[name]:,}"
    return cell


def figure(name: str, value: float | None) -> str:
    return (
        "-"
        if value is None
        else f"{value:,.0f}"
        if split_name(name)[1] in COUNTS
        else f"{value:.4f}"
    )


def cost_table(costs: Sequence[tuple[str, Mapping[Stage, Cost]]]) -> Table:
    headers = [
        "system",
        "stage",
        "calls",
        "cached",
        "tokens in",
        "tokens out",
        "p50",
        "p95",
        "cost",
    ]
    rows = [
        [
            system,
            stage,
            *(
                f"{n:,}"
                for n in (cost.calls, cost.cache_hits, cost.input_tokens, cost.output_tokens)
            ),
            *(
                "-" if s is None else f"{s * 1000:,.0f} ms"
                for s in (cost.p50_seconds, cost.p95_seconds)
            ),
            "-" if cost.money is None else f"{cost.money:.4f}",
        ]
        for system, stages in costs
        for stage, cost in stages.items()
    ]
    return Table(headers, rows)


def stage_tables(
    runs: Sequence[RunReport], results: Sequence[Result]
) -> Iterator[tuple[str, Table]]:
    """Each with its title. A run with errors gets none, as it gets no score."""
    runs = [run for run in runs if not run.overall.errors]
    for run in runs:
        if run.stages or run.blame:
            yield (
                f"{run.system}: of the questions that reached each stage, those that passed",
                _funnel(run, results),
            )
    store = metrics_table(runs, [name for name in DIAGNOSIS_METRICS if name not in PHASES])
    if store.rows:
        yield "Management of the store", store
    if delays := sorted({delay for run in runs for delay in run.retention}):
        rows = [[str(d), *(_share(run.retention.get(d)) for run in runs)] for d in delays]
        yield "Retention", Table(["sessions since the evidence", *(r.system for r in runs)], rows)


def _funnel(run: RunReport, results: Sequence[Result]) -> Table:
    columns = BLAMES if "unknown" in run.blame else PHASES
    rows = [
        [name, *("" if stage == "unknown" else _share(shares.get(stage)) for stage in columns)]
        for name, shares in run.stages.items()
    ]
    rows.append(["wrong, by blame", *(str(run.blame.get(stage, 0)) for stage in columns)])
    approximate = [
        result.blame
        for result in run.as_run(results).results
        if result.diagnosis and result.diagnosis.approximate
    ]
    if approximate:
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
    """Those that only some runs have."""
    if any(run.undisputed for run in runs):
        abilities = [a for a in Ability if any(a in run.undisputed_abilities for run in runs)]
        kept = {a.value: [run.undisputed_abilities.get(a) for run in runs] for a in abilities}
        yield "Without the disputed questions", scores_table("ability", runs, kept)
    for facet in dict.fromkeys(facet for run in runs for facet in run.facets):
        tallies = [run.facets.get(facet, {}) for run in runs]
        rows = {v: [own.get(v) for own in tallies] for v in sorted(set().union(*tallies))}
        yield f"By {facet}", scores_table(facet, runs, rows)
    if (lifecycle := metrics_table(runs, [*LIFECYCLE_METRICS])).rows:
        judged = "the context" if runs[0].mode == "evidence" else "the answers"
        yield f"Lifecycle, judged on {judged}", lifecycle
    yield from stage_tables(runs, results)
