"""Every option, each with its ini twin."""

import argparse
from typing import Any, Literal, NamedTuple

import pytest


class Option(NamedTuple):
    name: str
    kind: Literal["one", "many", "flag"]
    metavar: str
    help: str

    @property
    def dest(self) -> str:
        return f"memory_{self.name.replace('-', '_')}"


OPTIONS = [
    Option(
        "system", "many", "NAME", "A fixture, a built-in system or a URL. Repeat it to compare."
    ),
    Option("suite", "many", "PATH_OR_NAME", "A dataset. Default: your cases, else starter."),
    Option("errata", "many", "FILE", "Disputed questions, to score with and without."),
    Option(
        "reader", "one", "MODEL", "What answers: a model, system, extractive or none (default)."
    ),
    Option("llm", "one", "MODEL", "The model that systems get. Default: LLM_MODEL, or the reader."),
    Option("judge", "one", "MODEL", "A model, rules or rules+MODEL. Default: the reader's model."),
    Option("judge-prompt", "many", "[RUBRIC=]FILE", "Your own prompt for the judge."),
    Option("votes", "one", "N", "Take the majority of this many verdicts. Default: 1."),
    Option("answers", "one", "FILE", "Judge {question_id, hypothesis} lines made elsewhere."),
    Option("top-k", "one", "N", "Memories asked for. Default: 20."),
    Option("context", "one", "TOKENS", "The context's budget. Default: 4000."),
    Option("window", "one", "TOKENS", "The most that the reader can take. Default: 120000."),
    Option("option", "many", "[SYSTEM:]KEY=VALUE", "Passed to that system, or to all."),
    Option("concurrency", "one", "N", "LLM calls in flight, over all workers. Default: 16."),
    Option("timeout", "one", "SECONDS", "The limit on any one call. Default: 600."),
    Option("report", "one", "DIR", "Where the reports go. Default: reports/latest."),
    Option("min", "many", "[SYSTEM:]NAME=0.6", "A floor on an ability, overall or a metric."),
    Option("max", "many", "[SYSTEM:]NAME=0.6", "A ceiling on an ability, overall or a metric."),
    Option("baseline", "one", "FILE", "Fail on a regression from this baseline."),
    Option("update-baseline", "flag", "", "Write this run's outcomes to the baseline."),
    Option("accept-collapse", "flag", "", "Update the baseline even if a score has collapsed."),
    Option("max-drop", "many", "[SYSTEM:]NAME=0.05", "A plain threshold for a regression."),
    Option("no-gates", "flag", "", "Switch all gates off, to look at a few questions."),
    Option("strict", "flag", "", "Each wrong answer fails its own test."),
    Option("check", "flag", "", "Run the conformance checks on the system, and no questions."),
    Option("diagnose", "flag", "", "Say at which stage each wrong answer failed."),
    Option("matcher", "one", "MODEL", "A model decides what rewritten memories carry."),
    Option("delays", "one", "0,5,20", "Also ask this many sessions after the evidence."),
    Option("max-sessions", "one", "N", "Cut each history after this many sessions."),
    Option("sample", "one", "N", "Ask a stable, stratified sample of each suite."),
    Option("shard", "one", "1/4", "Run one share of the histories, for `memops merge`."),
    Option("no-cache", "flag", "", "Neither read nor write cached LLM replies."),
    Option("price", "many", "MODEL=IN/OUT", "Money for a million input and output tokens."),
    Option("max-tokens", "one", "N", "Stop before spending more tokens than this."),
    Option("max-cost", "one", "MONEY", "Stop before spending more money than this."),
    Option("dry-run", "flag", "", "Estimate calls, tokens and money, and run nothing."),
]
BY_NAME = {option.name: option for option in OPTIONS}

# Without a system these would be ignored, and the run would pass having checked nothing.
GATE_OPTIONS = ("min", "max", "baseline", "update-baseline", "max-drop")
_NEED_A_SYSTEM = (
    *GATE_OPTIONS,
    "suite",
    "errata",
    "reader",
    "strict",
    "check",
    "diagnose",
    "sample",
    "shard",
    "dry-run",
)


def declare(parser: pytest.Parser) -> None:
    group = parser.getgroup("memops", "long-term memory benchmarks")
    for option in OPTIONS:
        flag, twin = f"--memory-{option.name}", f"Default for --memory-{option.name}."
        if option.kind == "flag":
            group.addoption(flag, action="store_true", help=option.help)
            parser.addini(option.dest, twin, bool, default=False)
        elif option.kind == "many":
            group.addoption(flag, action="append", metavar=option.metavar, help=option.help)
            parser.addini(option.dest, twin, "linelist")
        else:
            group.addoption(flag, metavar=option.metavar, help=option.help)
            parser.addini(option.dest, twin, str | int | float, default="")
    # `memops shrink` has to run inside pytest to reach a fixture. This carries its arguments.
    group.addoption("--memops-shrink", help=argparse.SUPPRESS)
    group.addoption("--memops-progress", help=argparse.SUPPRESS)


def typed(config: pytest.Config, name: str) -> Any:
    """Return what the command line or addopts says, or None."""
    return config.getoption(BY_NAME[name].dest)


def in_ini(config: pytest.Config, name: str) -> Any:
    try:
        return config.getini(BY_NAME[name].dest)
    except (TypeError, ValueError) as error:
        raise pytest.UsageError(f"{BY_NAME[name].dest}: {error}") from None


def is_in_use(config: pytest.Config) -> bool:
    if any(typed(config, name) or in_ini(config, name) for name in ("system", "answers")):
        return True
    asked = [f"--memory-{name}" for name in _NEED_A_SYSTEM if typed(config, name)]
    asked += [arg for arg in config.args if arg.partition("::")[0].endswith(".memory.yaml")]
    if config.getoption("memops_shrink"):
        asked.insert(0, "memops shrink")
    if asked:
        raise pytest.UsageError(f"{asked[0]} needs a system to test. Add --memory-system=rag.")
    return False
