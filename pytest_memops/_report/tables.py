"""The tables that every report shares, as plain text."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pytest_memops._gating.metrics import COUNTS
from pytest_memops._gating.run import OVERALL, split_name
from pytest_memops._gating.tally import Tally
from pytest_memops._model import Ability
from pytest_memops._report.model import Cost, RunReport
from pytest_memops._results import Stage
from pytest_memops._text import counted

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
