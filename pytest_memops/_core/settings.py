"""Every option of a run, declared once.

An option's flag, ini key, keyword of `evaluate`, rerun text and place in a baseline's conditions
all follow from its line here. pytest loads this module at startup, so it imports little.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from pytest_memops._core import parsing
from pytest_memops._core.parsing import RULES_JUDGE, Price, whole_number

Mode = Literal["evidence", "answer"]

SYSTEM_READER = "system"
EXTRACTIVE_READER = "extractive"
FILE_READER = "answers file"
VERBATIM_MATCHER = "verbatim"


class ContextSize(NamedTuple):
    """One combination of `--memory-top-k` and `--memory-context`."""

    top_k: int
    budget: int
    #: What sets it apart from the run's other combinations, as in "k=5". Empty for the only one.
    name: str = ""

    def label(self, system: str) -> str:
        """Return what the system's run at this size is called: `rag[k=5]`, `mine[fast,k=5]`."""
        if not self.name:
            return system
        return f"{system[:-1]},{self.name}]" if system.endswith("]") else f"{system}[{self.name}]"


@dataclass(frozen=True)
class Option:
    """One `--memory-` option. Without a `metavar` it is a flag."""

    name: str
    metavar: str
    help: str
    #: Turns its text into the value in `Settings`.
    parse: Callable[[str, str], object] | None = None
    is_repeatable: bool = False
    #: The environment variable that ranks between the command line and ini.
    variable: str | None = None
    #: Without a system it would be ignored, and the run would pass having checked nothing.
    needs_system: bool = False
    #: It cannot go with `--memory-answers`.
    needs_live_system: bool = False
    #: It is part of the command that asks a question again.
    in_rerun: bool = False
    #: It can alter a verdict, so a baseline holds only for the value that it was made with.
    is_condition: bool = False
    #: `evaluate` has no tests for it to act on.
    is_pytest_only: bool = False

    @property
    def flag(self) -> str:
        return f"--memory-{self.name}"

    @property
    def keyword(self) -> str:
        return self.name.replace("-", "_")

    @property
    def ini_key(self) -> str:
        return f"memory_{self.keyword}"

    @property
    def is_flag(self) -> bool:
        return not self.metavar


def _option(default: object, name: str, metavar: str, help: str, *parse: Any, **traits: Any) -> Any:
    """Return a field of `Settings` that an option sets."""
    option = Option(name, metavar, help, *parse, **traits)
    if option.is_repeatable:
        return field(default_factory=dict, metadata={"option": option})
    return field(default=default, metadata={"option": option})


# fmt: off
@dataclass(frozen=True, kw_only=True)
class Settings:
    """How questions are asked and scored."""

    reader: str | None = _option(
        None, "reader", "MODEL", "What answers: a model, system, extractive or none (default).",
        needs_system=True, needs_live_system=True, in_rerun=True)
    llm: str | None = _option(
        None, "llm", "MODEL", "The model that systems get. Default: LLM_MODEL, or the reader.",
        variable="LLM_MODEL", in_rerun=True)
    judge: str = _option(
        RULES_JUDGE, "judge", "MODEL",
        "A model, a fixture, rules or rules+MODEL. Default: the reader's model.",
        parsing.judge, variable="JUDGE_MODEL", in_rerun=True)
    #: By rubric, with None for all.
    judge_prompts: Mapping[str | None, Path] = _option(
        {}, "judge-prompt", "[RUBRIC=]FILE", "Your own prompt for the judge.", is_repeatable=True)
    votes: int = _option(
        1, "votes", "N", "Take the majority of this many verdicts. Default: 1.",
        parsing.votes, in_rerun=True)
    matcher: str | None = _option(
        None, "matcher", "MODEL",
        "What reads rewritten memories: a model, a fixture or verbatim. Default: a local model.",
        needs_live_system=True, is_condition=True)
    #: Of a list, these two hold the first. `RunConfig.sizes` has every combination.
    top_k: int = _option(
        20, "top-k", "N", "Memories asked for, or a list such as 5,10,20. Default: 20.",
        parsing.first_number, is_condition=True)
    budget: int = _option(
        4000, "context", "TOKENS", "The context's budget, or a list. Default: 4000.",
        parsing.first_number, is_condition=True)
    window: int = _option(
        120_000, "window", "TOKENS", "The most that the reader can take. Default: 120000.",
        whole_number, is_condition=True)
    delays: tuple[int, ...] = _option(
        (), "delays", "0,5,20", "Also ask this many sessions after the evidence.",
        parsing.delays, needs_live_system=True, in_rerun=True)
    max_sessions: int | None = _option(
        None, "max-sessions", "N", "Cut each history after this many sessions.",
        whole_number, needs_live_system=True, is_condition=True)
    sample: int | None = _option(
        None, "sample", "N", "Ask a stable, stratified sample of each suite.",
        whole_number, needs_system=True, in_rerun=True)
    shard: tuple[int, int] | None = _option(
        None, "shard", "1/4", "Run one share of the histories, for `memops merge`.",
        parsing.shard, needs_system=True)
    repeats: int | None = _option(
        None, "repeats", "N", "Ingest and ask this many times, to measure a system's noise.",
        whole_number, needs_system=True, needs_live_system=True)
    keep_store: bool = _option(
        False, "keep-store", "", "Keep each history's store on disk, for later runs to search.",
        needs_live_system=True)
    timeout: float = _option(
        600, "timeout", "SECONDS", "The limit on any one call. Default: 600.",
        parsing.seconds, in_rerun=True)
    diagnose: bool = _option(
        False, "diagnose", "", "Say at which stage each wrong answer failed.",
        needs_system=True, needs_live_system=True, in_rerun=True)
    #: By system and key.
    options: Mapping[tuple[str, str], str] = _option(
        {}, "option", "[SYSTEM:]KEY=VALUE", "Passed to that system, or to all.", is_repeatable=True)
    concurrency: int = _option(
        16, "concurrency", "N", "LLM calls in flight, over all workers. Default: 16.", whole_number)
    use_cache: bool = _option(True, "no-cache", "", "Neither read nor write cached LLM replies.")
    use_relay: bool = _option(True, "no-relay", "", "Leave the system's own model clients alone.")
    prices: Mapping[str, Price] = _option(
        {}, "price", "MODEL=IN/OUT", "Money for a million input and output tokens.",
        is_repeatable=True)
    max_tokens: int | None = _option(
        None, "max-tokens", "N", "Stop before spending more tokens than this.", whole_number)
    max_cost: float | None = _option(
        None, "max-cost", "MONEY", "Stop before spending more money than this.", parsing.amount)

    cache_folder: Path
    root: Path = Path()
    #: Which of "judge" and "matcher" name the user's own function, and not a model.
    own: frozenset[str] = frozenset()

    @property
    def mode(self) -> Mode:
        return "answer" if self.reader else "evidence"

    @property
    def reader_model(self) -> str | None:
        if self.reader in (SYSTEM_READER, EXTRACTIVE_READER, FILE_READER):
            return None
        return self.reader

    @property
    def judge_model(self) -> str | None:
        if self.judge == RULES_JUDGE or "judge" in self.own:
            return None
        return self.judge.removeprefix(f"{RULES_JUDGE}+")

    @property
    def matcher_model(self) -> str | None:
        if self.matcher == VERBATIM_MATCHER or "matcher" in self.own:
            return None
        return self.matcher

    @property
    def models(self) -> list[str]:
        """The models that scoring a question may call."""
        named = [self.reader_model, self.judge_model] if self.mode == "answer" else []
        return [model for model in (*named, self.matcher_model) if model]

    @property
    def size(self) -> ContextSize:
        return ContextSize(self.top_k, self.budget)

    def at_size(self, size: ContextSize) -> Self:
        return replace(self, top_k=size.top_k, budget=size.budget)

    def for_own_answers(self) -> Self:
        """Return the settings that hold for a system with no `search`."""
        return replace(self, reader=SYSTEM_READER)

    def options_for(self, system: str) -> dict[str, str]:
        return {key: value for (owner, key), value in self.options.items() if owner == system}


#: By the name of the field that each sets.
SETTINGS: dict[str, Option] = {f.name: f.metadata["option"] for f in fields(Settings) if f.metadata}

_INPUTS = [
    Option("system", "NAME", "A fixture, a built-in system or a URL. Repeat it to compare.",
           is_repeatable=True, needs_live_system=True),
    Option("suite", "PATH_OR_NAME", "A dataset. Default: your cases, else starter.",
           is_repeatable=True, needs_system=True),
    Option("errata", "FILE", "Disputed questions, to score with and without.",
           is_repeatable=True, needs_system=True),
    Option("answers", "FILE", "Judge {question_id, hypothesis} lines made elsewhere."),
]
GATES = [
    Option("min", "[SYSTEM:]NAME=0.6", "A floor on an ability, overall or a metric.",
           is_repeatable=True, needs_system=True),
    Option("max", "[SYSTEM:]NAME=0.6", "A ceiling on an ability, overall or a metric.",
           is_repeatable=True, needs_system=True),
    Option("baseline", "FILE", "Fail on a regression from this baseline.", needs_system=True),
    Option("update-baseline", "", "Write this run's outcomes to the baseline.", needs_system=True),
    Option("max-drop", "[SYSTEM:]NAME=0.05", "A plain threshold for a regression.",
           is_repeatable=True, needs_system=True),
]
_OUTCOME = [
    Option("accept-collapse", "", "Update the baseline even if a score has collapsed."),
    Option("no-gates", "", "Switch all gates off, to look at a few questions."),
    Option("report", "DIR", "Where the reports go. Default: reports/latest."),
    Option("strict", "", "Each wrong answer fails its own test.",
           needs_system=True, is_pytest_only=True),
    Option("check", "", "Run the conformance checks. With a gate typed, also ask the questions.",
           needs_system=True, is_pytest_only=True),
    Option("dry-run", "", "Estimate calls, tokens and money, and run nothing.",
           needs_system=True, is_pytest_only=True),
]
# fmt: on

#: Every option, by its name.
OPTIONS = {option.name: option for option in (*_INPUTS, *SETTINGS.values(), *GATES, *_OUTCOME)}
