"""The report as lines for a terminal."""

from collections.abc import Iterator, Sequence

from tabulate import tabulate

from pytest_memops._core.results import Result
from pytest_memops._report import tables, wording
from pytest_memops._report.model import Report
from pytest_memops._report.tables import Table, detail_tables
from pytest_memops._util.text import one_line


def render_terminal(report: Report, results: Sequence[Result]) -> Iterator[str]:
    """Yield the report's lines, without the decision, which the caller may want to colour."""
    for runs in wording.by_suite(report).values():
        mode = wording.describe_mode(runs[0].mode, runs[0].reader, runs[0].judge)
        yield one_line(f"{', '.join(run.system for run in runs)} on {runs[0].suite}, {mode}")
        if len(runs) > 1:
            yield tables.CELL_LEGEND
        yield from ("", render_table(tables.abilities_table(runs)), "")
        if any(run.facets for run in runs):
            yield from (render_table(tables.categories_table(runs)), "")
        headline = tables.metrics_table(runs, "headline")
        if runs[0].mode == "answer" and headline.rows:
            yield from (render_table(headline), "")
        cost = tables.cost_table([(run.system, run.cost) for run in runs])
        if cost.rows and any(run.mode == "answer" or run.uses_llm for run in runs):
            yield from (render_table(cost), "")
        for title, table in detail_tables(runs, results):
            yield from (one_line(title), render_table(table), "")
        if notes := [one_line(note) for note in wording.notes(runs, results)]:
            yield from (*notes, "")
    for gate in report.gates:
        yield f"{gate.status.replace('-', ' '):8}{wording.gate_line(gate)}"
    if report.gates:
        yield ""


def render_table(table: Table) -> str:
    return tabulate(
        [[one_line(cell) for cell in row] for row in table.rows],
        [one_line(header) for header in table.headers],
        disable_numparse=True,
        colalign=["left", *["right"] * (len(table.headers) - 1)] if table.rows else None,
    )


def render_explanation(result: Result) -> str:
    return "\n".join(f"{label + ':':17}{text}" for label, text in wording.explain(result))
