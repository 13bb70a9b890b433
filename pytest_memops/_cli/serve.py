"""`memops serve`: offers a Python system over HTTP, so that it can have its own environment."""

import argparse
import asyncio
import signal
from contextlib import suppress
from pathlib import Path

from pytest_memops._core.protocol import Factory
from pytest_memops._llm.keys import add_secrets_of_key_files
from pytest_memops._systems.http.wire import TOKEN_VARIABLE, find_token, is_loopback
from pytest_memops._tools.serve.loading import find_factory
from pytest_memops._tools.serve.server import MemoryServer
from pytest_memops._util.environment import read_environment
from pytest_memops._util.errors import InputError
from pytest_memops._util.json_server import bypass_proxies


def declare_serve(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"If {TOKEN_VARIABLE} is set, every request must bring it."
    parser.add_argument(
        "name", metavar="NAME", help="an installed system, module:attribute or file.py:attribute"
    )
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", type=int, default=8377, help="default: %(default)s; 0 for any")


def run_serve(options: argparse.Namespace) -> int:
    add_secrets_of_key_files(Path.cwd())
    token = find_token(read_environment(Path.cwd()))
    if not token and not is_loopback(options.host):
        raise InputError(
            f"--host={options.host} would let other machines use the system. "
            f"Set {TOKEN_VARIABLE} to a long secret, here and where pytest runs."
        )
    bypass_proxies()  # for the system's calls to the run's relay
    factory = find_factory(options.name)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    # A shell starts a background job with SIGINT ignored, and asyncio would leave it so.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(options, factory, token))
    return 0


async def _serve(options: argparse.Namespace, factory: Factory, token: str | None) -> None:
    try:
        server = MemoryServer(options.name, factory, (options.host, options.port), token)
    except (OSError, OverflowError) as error:
        raise InputError(
            f"cannot listen on {options.host}:{options.port} ({error}). "
            "Choose another --port, or a --host that is this machine's name or IPv4 address."
        ) from None
    print(f"Serving {options.name} at {server.url}", flush=True)
    await server.run()
