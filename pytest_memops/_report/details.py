"""The tables that follow a suite's abilities, each with its title."""

from collections.abc import Iterator, Sequence

from pytest_memops._gating.lifecycle import LIFECYCLE_METRICS
from pytest_memops._model import Ability
from pytest_memops._report import tables
from pytest_memops._report.model import RunReport
from pytest_memops._report.stages import stage_tables
from pytest_memops._report.tables import Table
from pytest_memops._results import Result


def all_tables(runs: Sequence[RunReport], results: Sequence[Result]) -> Iterator[tuple[str, Table]]:
    if any(set(run.categories) != set(run.abilities) for run in runs):
        yield "Categories", tables.categories_table(runs)
    yield from detail_tables(runs, results)
    yield "Metrics", tables.metrics_table(runs)
    yield "Cost", tables.cost_table([(run.system, run.cost) for run in runs])


def detail_tables(
    runs: Sequence[RunReport], results: Sequence[Result]
) -> Iterator[tuple[str, Table]]:
    """Those that only some runs have."""
    if any(run.undisputed for run in runs):
        abilities = [a for a in Ability if any(a in run.undisputed_abilities for run in runs)]
        kept = {a.value: [run.undisputed_abilities.get(a) for run in runs] for a in abilities}
        yield "Without the disputed questions", tables.scores_table("ability", runs, kept)
    for facet in dict.fromkeys(facet for run in runs for facet in run.facets):
        tallies = [run.facets.get(facet, {}) for run in runs]
        rows = {v: [own.get(v) for own in tallies] for v in sorted(set().union(*tallies))}
        yield f"By {facet}", tables.scores_table(facet, runs, rows)
    if (lifecycle := tables.metrics_table(runs, [*LIFECYCLE_METRICS])).rows:
        judged = "the context" if runs[0].mode == "evidence" else "the answers"
        yield f"Lifecycle, judged on {judged}", lifecycle
    yield from stage_tables(runs, results)
