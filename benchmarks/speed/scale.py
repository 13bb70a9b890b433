"""Evidence mode with `rag`, on large files and on many questions."""

from collections.abc import Iterator
from functools import partial

import inputs
from bench import OTHERS, Bench, Figure

_NOTHING_COLLECTED = 5


def large_file(bench: Bench) -> Iterator[Figure]:
    suite = bench.build(inputs.haystacks, 277)
    ours, plain = bench.medians(
        partial(bench.ask, suite, 500),
        partial(bench.run, bench.folder(), bench.python, OTHERS / "plain_rag.py", suite),
    )
    both = f"{ours.seconds:.1f} s against {plain.seconds:.1f}"
    yield Figure(ours.seconds / plain.seconds, f"of a plain script's time ({both})", 0.7)
    yield Figure(ours.megabytes, f"MB, where the script takes {plain.megabytes:.0f}", 300)

    options = "--collect-only", "--memory-system=rag", f"--memory-suite={suite}"
    collect = partial(bench.pytest, bench.folder(), *options)
    first = collect()
    empty = partial(bench.pytest, bench.folder(), "--collect-only", status=_NOTHING_COLLECTED)
    again, nothing = bench.medians(collect, empty, rounds=3 * bench.rounds)
    times = (
        f"{again.seconds:.2f} s against {nothing.seconds:.2f}; the first time {first.seconds:.1f}"
    )
    yield Figure(again.seconds - nothing.seconds, f"s more to collect than no file ({times})", 1)


def huge_file(bench: Bench) -> Iterator[Figure]:
    suites = [bench.build(inputs.haystacks, megabytes) for megabytes in (277, 2700)]
    large, huge = bench.medians(*(partial(bench.ask, suite, 500) for suite in suites), rounds=1)
    times = huge.seconds / large.seconds
    sizes = suites[1].stat().st_size / suites[0].stat().st_size
    both = f"{huge.seconds:.0f} s against {large.seconds:.1f}, for {sizes:.1f} times the size"
    yield Figure(times / sizes, f"of the time that a byte of 277 MB takes ({both})", 1.2)
    yield Figure(huge.megabytes, "MB for 2.7 GB", 500)


def many_questions(bench: Bench) -> Iterator[Figure]:
    for make in (inputs.shared_histories, inputs.own_histories):
        jobs = (partial(bench.ask, bench.build(make, size), size) for size in (2000, 20_000))
        few, many = bench.medians(*jobs, rounds=1)
        both = f"{many.seconds:.0f} s against {few.seconds:.1f}"
        memory = f"{many.megabytes:.0f} MB against {few.megabytes:.0f}"
        text = f"times as long for 20,000 as for 2,000: {make.__name__} ({both}; {memory})"
        yield Figure(many.seconds / few.seconds, text, 12)
