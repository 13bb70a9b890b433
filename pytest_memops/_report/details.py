"""The tables that only some runs have, each with its title."""

from collections.abc import Iterator, Sequence

from pytest_memops._gating.lifecycle import LIFECYCLE_METRICS
from pytest_memops._model import Ability
from pytest_memops._report.model import RunReport
from pytest_memops._report.stages import stage_tables
from pytest_memops._report.wording import Table, metrics_table, scores_table
from pytest_memops._results import Result


def detail_tables(
    runs: Sequence[RunReport], results: Sequence[Result]
) -> Iterator[tuple[str, Table]]:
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
