"""`memops shrink`: hands the work to pytest, which alone can reach a fixture."""

import argparse
import json
import re
from pathlib import Path

from pytest_memops._core import parsing
from pytest_memops._tools.pytest_process import run_pytest
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import require_unused


def declare_shrink(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Any other argument goes to pytest, as --memory-system=NAME does."
    parser.add_argument("question_id", metavar="QUESTION_ID")
    parser.add_argument("--out", type=Path, metavar="FILE", help="default: QUESTION_ID.memory.yaml")
    parser.add_argument(
        "--max-calls", default="10000", metavar="N", help="to the system and models"
    )
    parser.set_defaults(passes_on=True)


def run_shrink(options: argparse.Namespace) -> int:
    out = options.out or Path(re.sub(r"[^\w-]+", "-", options.question_id) + ".memory.yaml")
    require_unused(out)
    if out.resolve().is_dir():
        raise InputError(f"{out} is a folder. Name a new file with --out.")
    arguments = {
        "question_id": options.question_id,
        "out": str(out.resolve()),
        "max_calls": parsing.whole_number("--max-calls", options.max_calls),
    }
    status, _ = run_pytest(["-qq", f"--memops-shrink={json.dumps(arguments)}", *options.passed_on])
    return status
