"""`memops ui`: serves the pages that inspect, write and run cases."""

import argparse
import secrets
import socket
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlencode

from pytest_memops._ui.app import make_app
from pytest_memops._ui.root import Root
from pytest_memops._util.errors import InputError

_HOST = "127.0.0.1"


def declare_ui(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path", nargs="?", type=Path, default=".", metavar="PATH", help="a folder, or a dataset"
    )
    parser.add_argument("--port", type=int, default=8765, help="default: %(default)s; 0 for any")


def run_ui(options: argparse.Namespace) -> int:
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise InputError('memops ui needs the extra "ui". Run: pip install fastapi uvicorn')
    import uvicorn

    root, query = _root_and_query(options.path)
    # Never an option or a variable, where other users and the runs could read it.
    token = secrets.token_hex(24)
    try:
        listener = socket.create_server((_HOST, options.port))
    except (OSError, OverflowError) as error:
        raise InputError(f"--port={options.port}: {error}. Choose another.") from None
    with listener, suppress(KeyboardInterrupt):
        app = make_app(root, token)
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none"))
        url = f"http://{_HOST}:{listener.getsockname()[1]}/?{urlencode(query | {'token': token})}"
        print(f"Serving {root.path} at {url}", flush=True)
        server.run([listener])
    return 0


def _root_and_query(given: Path) -> tuple[Root, dict[str, str]]:
    """Return the folder to serve, and the query of the first page."""
    path, here = given.resolve(), Path.cwd().resolve()
    if not path.exists():
        raise InputError(f"{given}: no such file or folder.")
    if path.is_dir():
        return Root(path), {}
    root = Root(here if path.is_relative_to(here) else path.parent)
    return root, {"view": "suite", "path": root.name_of(path)}
