"""`memops audit-judge`: how often a judge is wrong about answers whose verdict is known."""

import argparse
from pathlib import Path

from pytest_memops._cli.judging import declare_judge_options, judge_all
from pytest_memops._core import parsing as parse
from pytest_memops._datasets.labelled import bundled_labelled, read_labelled
from pytest_memops._metrics.statistics import kappa
from pytest_memops._report.tables import Table
from pytest_memops._report.terminal import render_table
from pytest_memops._util.environment import read_environment
from pytest_memops._util.text import one_line

_MISTAKES_SHOWN = 10


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("judge", metavar="JUDGE", help="a model, rules or rules+MODEL")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="your labelled answers")
    parser.add_argument("--max-false-accepts", default="0.1", metavar="SHARE", help="default: 0.1")
    parser.add_argument("--max-false-rejects", default="0.2", metavar="SHARE", help="default: 0.2")
    declare_judge_options(parser)


def run(options: argparse.Namespace) -> int:
    limits = {
        False: parse.share("--max-false-accepts", options.max_false_accepts),
        True: parse.share("--max-false-rejects", options.max_false_rejects),
    }
    known = read_labelled(options.file) if options.file else bundled_labelled()
    answers = [(each.question, each.answer) for each in known]
    verdicts = judge_all(options.judge, answers, options, read_environment(Path.cwd()))
    judged = list(zip(known, map(bool, verdicts), strict=True))
    mistakes = [each for each, verdict in judged if verdict != each.is_right]

    # Each kind has its own limit, or the easy specific answers would hide the vague ones.
    rows, failed = [], False
    for kind, is_right in sorted({(each.kind, each.is_right) for each in known}):
        total, missed = (sum(each.kind == kind for each in group) for group in (known, mistakes))
        over = missed / total > limits[is_right]
        failed |= over
        fault = "false rejects" if is_right else "false accepts"
        figures = f"{missed}/{total}", f"{missed / total:.1%}", f"{limits[is_right]:.1%}"
        rows.append([kind, fault, *figures, "OVER" if over else "ok"])
    print(render_table(Table(["answers", "fault", "count", "rate", "limit", ""], rows)), "\n")
    for each in mistakes[:_MISTAKES_SHOWN]:
        verb = "Rejected" if each.is_right else "Accepted"
        print(f'{verb} "{one_line(each.answer, 100)}" for "{one_line(each.question.gold, 100)}"')
    agreement = kappa([(each.is_right, verdict) for each, verdict in judged])
    print(f"Agreement: {1 - len(mistakes) / len(known):.1%}")
    print("Cohen's kappa:", "undefined" if agreement is None else f"{agreement:.3f}")
    print("FAILED: the judge is past a limit." if failed else "PASSED")
    return int(failed)
