"""`memops generate`: a fresh suite, written by models or from templates."""

import argparse
import asyncio
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from pytest_memops._cli import filler_options
from pytest_memops._core import parsing
from pytest_memops._core.settings import Settings
from pytest_memops._llm.client_thread import ClientThread
from pytest_memops._llm.endpoint import require_endpoint
from pytest_memops._llm.limits import Cap
from pytest_memops._report.model import Cost
from pytest_memops._tools.generate.filler import FillerPool
from pytest_memops._tools.generate.model_writer import VERIFIER, ModelWriter, read_topics
from pytest_memops._tools.generate.pipeline import STAGE_FOLDER, STAGES, Pipeline
from pytest_memops._tools.generate.plan import SESSIONS
from pytest_memops._tools.generate.template_writer import TemplateWriter
from pytest_memops._util.environment import cache_folder, read_environment
from pytest_memops._util.errors import InputError, QuestionError, RunHalted, did_you_mean
from pytest_memops._util.files import is_leftover, require_unused
from pytest_memops._util.text import counted, one_line

_WRITTEN = STAGES[:-1]
_MOST_QUESTIONS = 100_000
_FOR_MODELS = ("topics", "model", "max_tokens", "max_cost", "price")


def declare_generate(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="a new folder, or one to resume")
    add("--questions", default="140", metavar="N", help="how many (140)")
    add("--offline", action="store_true", help="write from templates, with no model")
    add("--stage", choices=STAGES, help="run this stage alone")
    filler_options.declare(parser)
    add("--topics", type=Path, metavar="FILE", help="a Markdown list of themes")
    add("--model", action="append", default=[], metavar="[STAGE=]MODEL", help="(LLM_MODEL)")
    add("--concurrency", action="append", default=[], metavar="[STAGE=]N", help="calls (16)")
    add("--max-tokens", metavar="N", help="stop before spending more tokens than this")
    add("--max-cost", metavar="MONEY", help="stop before spending more money than this")
    add("--price", action="append", default=[], metavar="MODEL=IN/OUT", help="for a million tokens")


def run_generate(options: argparse.Namespace) -> int:
    environment = read_environment(Path.cwd())
    seed = filler_options.seed(options)
    questions = parsing.whole_number("--questions", options.questions)
    if questions > _MOST_QUESTIONS:
        raise InputError(f"--questions={questions}: the limit is {_MOST_QUESTIONS:,}.")
    out = options.out.resolve()
    if not _is_begun(out):
        require_unused(options.out)
    typed = _by_stage("concurrency", options.concurrency, _WRITTEN, environment)
    concurrency = {s: parsing.whole_number("--concurrency", typed.get(s, "16")) for s in _WRITTEN}
    themes = _topics(options)
    paths = filler_options.paths(options, environment)
    filler = None
    if options.stage in (None, "injection"):  # before any call is paid for: it may be unreadable
        filler = FillerPool(paths, seed, SESSIONS)
    pipeline = partial(
        Pipeline, out, seed, questions, concurrency, options.stage, filler, _say, themes
    )
    try:
        if options.offline or options.stage == "injection":  # which writes no words
            asyncio.run(pipeline(TemplateWriter(seed)).run())
        else:
            models = _models(options, environment)
            service = _service(options, environment, models, max(concurrency.values()))
            writer = ModelWriter(service, models, seed, themes)
            asyncio.run(_with_models(pipeline(writer), writer, service))
    except OSError as error:
        raise InputError(f"{options.out}: {error.strerror}.") from None
    return 0


def _is_begun(out: Path) -> bool:
    """Return whether an earlier run made the folder, even if it finished no stage."""
    stages = out / STAGE_FOLDER
    if (stages / f"1-{STAGES[0]}.json").is_file():
        return True
    return (
        stages.is_dir() and [*out.iterdir()] == [stages] and all(map(is_leftover, stages.iterdir()))
    )


async def _with_models(pipeline: Pipeline, writer: ModelWriter, service: ClientThread) -> None:
    try:
        await pipeline.run()
    except RunHalted as halt:
        raise QuestionError(f"{halt} What is finished is kept for the next run.") from None
    finally:
        if service.cache_is_broken:
            _say("Warning: the cache cannot be written, so an unfinished stage starts afresh.")
        await service.close()
        cost = Cost.of(writer.calls)
        money = "" if cost.money is None else f", costing {cost.money:.4f}"
        tokens = counted(cost.input_tokens + cost.output_tokens, "token")
        _say(f"{counted(cost.calls, 'call')} and {tokens}{money}; {cost.cache_hits:,} cached.")


def _say(line: str) -> None:
    print(one_line(line), flush=True)


def _topics(options: argparse.Namespace) -> list[str]:
    if not options.offline:
        return read_topics(options.topics)
    for name in _FOR_MODELS:
        if getattr(options, name):
            raise InputError(
                f"--{name.replace('_', '-')} has no use with --offline. Drop one of them."
            )
    return []


def _by_stage(
    option: str, entries: Sequence[str], stages: Sequence[str], environment: Mapping[str, str]
) -> dict[str, str]:
    """Return each stage's value: its own flag, else the flag for all, else its variable."""
    typed = {}
    for entry in entries:
        stage, equals, value = entry.partition("=")
        if not equals:
            stage, value = "", entry
        if stage and stage not in stages:
            hint = did_you_mean(stage, stages) or f" Use one of: {', '.join(stages)}."
            raise InputError(f'--{option}={entry}: "{stage}" has no {option} to set.{hint}')
        typed[stage] = value
    found = {
        stage: typed.get(stage, typed.get("", environment.get(f"MEMOPS_{stage}_{option}".upper())))
        for stage in stages
    }
    return {stage: value for stage, value in found.items() if value is not None}


def _models(options: argparse.Namespace, environment: Mapping[str, str]) -> dict[str, str]:
    """Return the models that this run may call, by role."""
    chosen = _by_stage("model", options.model, (*_WRITTEN, VERIFIER), environment)
    roles = [stage for stage in _WRITTEN if options.stage in (None, stage)]
    models = {role: chosen.get(role) or environment.get("LLM_MODEL", "") for role in roles}
    if lacking := [stage for stage, model in models.items() if not model]:
        raise InputError(
            f"the stage {lacking[0]} needs a model. "
            "Set --model=MODEL or LLM_MODEL, or add --offline."
        )
    if chosen.get(VERIFIER):
        models[VERIFIER] = chosen[VERIFIER]
    return models


def _service(
    options: argparse.Namespace,
    environment: Mapping[str, str],
    models: Mapping[str, str],
    concurrency: int,
) -> ClientThread:
    prices = parsing.prices("--price", options.price)
    tokens, cost = options.max_tokens, options.max_cost
    if cost and (model := min(set(models.values()) - set(prices), default=None)):
        raise InputError(f"--max-cost needs the price of {model}. Add --price={model}=IN/OUT.")
    settings = Settings(
        cache_folder=cache_folder(environment),
        concurrency=concurrency,
        prices=prices,
        max_tokens=None if tokens is None else parsing.whole_number("--max-tokens", tokens),
        max_cost=None if cost is None else parsing.amount("--max-cost", cost),
    )
    endpoint = require_endpoint(environment, Path.cwd(), min(models.values()))
    return ClientThread(endpoint, settings, Cap(settings, flag_prefix="--"))
