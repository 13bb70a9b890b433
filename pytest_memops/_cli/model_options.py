"""The spending cap and the bill of the commands in which a model writes."""

import argparse
import asyncio
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from pytest_memops._core import parsing
from pytest_memops._core.settings import Settings
from pytest_memops._llm.client_thread import ClientThread
from pytest_memops._llm.endpoint import require_endpoint
from pytest_memops._llm.limits import Cap
from pytest_memops._report.model import Cost
from pytest_memops._tools.generate.stages import ModelCaller
from pytest_memops._util.environment import cache_folder
from pytest_memops._util.errors import InputError, QuestionError, RunHalted
from pytest_memops._util.text import counted


def declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--max-tokens", metavar="N", help="stop before spending more tokens than this")
    add("--max-cost", metavar="MONEY", help="stop before spending more money than this")
    add("--price", action="append", default=[], metavar="MODEL=IN/OUT", help="for a million tokens")


def refuse_offline(options: argparse.Namespace, *others: str) -> None:
    """Refuse the options that only a model has use for: those declared here, and `others`."""
    for name in (*others, "model", "max_tokens", "max_cost", "price"):
        if getattr(options, name):
            raise InputError(
                f"--{name.replace('_', '-')} has no use with --offline. Drop one of them."
            )


@contextmanager
def calling(
    options: argparse.Namespace,
    environment: Mapping[str, str],
    models: Collection[str],
    concurrency: int,
) -> Iterator[ModelCaller]:
    """Yield a caller that keeps to the cap, and print what it has spent, however the work ends."""
    service = _service(options, environment, models, concurrency)
    caller = ModelCaller(service)
    try:
        yield caller
    except RunHalted as halt:
        raise QuestionError(f"{halt} What is finished is kept for the next run.") from None
    finally:
        if service.cache_is_broken:
            print("Warning: the cache cannot be written, so an unfinished stage starts afresh.")
        asyncio.run(service.close())
        cost = Cost.of(caller.calls)
        money = "" if cost.money is None else f", costing {cost.money:.4f}"
        tokens = counted(cost.input_tokens + cost.output_tokens, "token")
        print(f"{counted(cost.calls, 'call')} and {tokens}{money}; {cost.cache_hits:,} cached.")


def _service(
    options: argparse.Namespace,
    environment: Mapping[str, str],
    models: Collection[str],
    concurrency: int,
) -> ClientThread:
    prices = parsing.prices("--price", options.price)
    tokens, cost = options.max_tokens, options.max_cost
    if cost and (model := min(set(models) - set(prices), default=None)):
        raise InputError(f"--max-cost needs the price of {model}. Add --price={model}=IN/OUT.")
    settings = Settings(
        cache_folder=cache_folder(environment),
        concurrency=concurrency,
        prices=prices,
        max_tokens=None if tokens is None else parsing.whole_number("--max-tokens", tokens),
        max_cost=None if cost is None else parsing.amount("--max-cost", cost),
    )
    endpoint = require_endpoint(environment, Path.cwd(), min(models))
    return ClientThread(endpoint, settings, Cap(settings, flag_prefix="--"))
