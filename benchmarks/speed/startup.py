"""What the plugin costs a project that has it installed and does not use it."""

from collections.abc import Iterator
from functools import partial

from bench import Bench, Figure

_NOTHING_COLLECTED = 5


def unused_plugin(bench: Bench) -> Iterator[Figure]:
    start = partial(bench.pytest, bench.folder(), status=_NOTHING_COLLECTED)
    jobs = (
        start,
        partial(start, PYTHONPATH=""),
        partial(start, PYTHONPATH="", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"),
    )
    installed, absent, bare = (
        c.seconds * 1000 for c in bench.medians(*jobs, rounds=15 * bench.rounds)
    )
    yield Figure(installed - absent, f"ms added to pytest's {absent:.0f}", 30)
    yield Figure(absent - bare, "ms of those go to the plugins that we depend on")
