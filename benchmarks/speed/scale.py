"""Evidence mode with `rag`, on large files and on many questions."""

from collections.abc import Iterator
from functools import partial

import inputs
from bench import OTHERS, Bench, Figure

_NOTHING_COLLECTED = 5
_CASE_FILE = ".memory.yaml"


def large_file(bench: Bench) -> Iterator[Figure]:
    suite = bench.build(inputs.haystacks, 277)
    ours, plain = bench.medians(
        partial(bench.ask, suite, 500),
        partial(bench.run, bench.folder(), bench.python, OTHERS / "plain_rag.py", suite),
    )
    both = f"{ours.seconds:.1f} s against {plain.seconds:.1f}"
    yield Figure(ours.seconds / plain.seconds, f"of a plain script's time ({both})", 0.4)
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
        text = f"times as long for 20,000 as for 2,000: {make.__name__} ({both})"
        yield Figure(many.seconds / few.seconds, text, 12)
        yield Figure(many.megabytes, f"MB for 20,000, against {few.megabytes:.0f}", 400)


def large_case_file(bench: Bench) -> Iterator[Figure]:
    suite = bench.build(inputs.many_turns, 400_000, suffix=_CASE_FILE)
    options = "--collect-only", "--memory-system=rag", f"--memory-suite={suite}"
    collect = partial(bench.pytest, bench.folder(), *options)
    first = collect()
    [again] = bench.medians(collect)
    both = f"{again.seconds:.1f} s against {first.seconds:.1f}"
    text = f"of the first time, to load 400,000 turns again ({both})"
    # The target is 3 s on a machine where the first time takes 19.
    yield Figure(again.seconds / first.seconds, text, 3 / 19)
    yield Figure(again.megabytes, f"MB, where the first time takes {first.megabytes:.0f}", 300)


def long_history(bench: Bench) -> Iterator[Figure]:
    suites = [bench.build(inputs.long_history, n * 10**6, suffix=_CASE_FILE) for n in (1, 10)]
    short, long = bench.medians(*(partial(bench.ask, suite, 20) for suite in suites))
    both = f"{long.seconds:.1f} s against {short.seconds:.1f}"
    text = f"times as long for 10M tokens as for 1M ({both})"
    yield Figure(long.seconds / short.seconds, text, 12)
    yield Figure(long.megabytes, f"MB for 10M tokens, against {short.megabytes:.0f}", 2000)
