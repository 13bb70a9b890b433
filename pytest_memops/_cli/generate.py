"""`memops generate`: a fresh suite, written by models or from templates."""

import argparse
import asyncio
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from pytest_memops._cli import filler_options, model_options
from pytest_memops._core import parsing
from pytest_memops._tools.generate.filler import FillerPool
from pytest_memops._tools.generate.model_writer import VERIFIER, ModelWriter, read_topics
from pytest_memops._tools.generate.pipeline import STAGE_FOLDER, STAGES, Pipeline
from pytest_memops._tools.generate.plan import SESSIONS
from pytest_memops._tools.generate.template_writer import TemplateWriter
from pytest_memops._util.environment import read_environment
from pytest_memops._util.errors import InputError, did_you_mean
from pytest_memops._util.files import is_leftover, require_unused
from pytest_memops._util.text import one_line

_WRITTEN = STAGES[:-1]
_MOST_QUESTIONS = 100_000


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
    model_options.declare(parser)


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
            most = max(concurrency.values())
            with model_options.calling(options, environment, models.values(), most) as caller:
                asyncio.run(pipeline(ModelWriter(caller, models, seed, themes)).run())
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


def _say(line: str) -> None:
    print(one_line(line), flush=True)


def _topics(options: argparse.Namespace) -> list[str]:
    if not options.offline:
        return read_topics(options.topics)
    model_options.refuse_offline(options, "topics")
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
