"""The tables of a diagnosis, and of the retention curve."""

from collections.abc import Iterator, Sequence

from pytest_memops._gating.metrics import DIAGNOSIS_METRICS
from pytest_memops._report.model import RunReport, Share
from pytest_memops._report.tables import Table, metrics_table
from pytest_memops._results import BLAMES, PHASES, Result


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
