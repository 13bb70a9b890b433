"""Under xdist, keeps each group on one worker, and tells workers what they cannot know."""

import os
import re
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pytest

from pytest_memops._engine.config import RunConfig
from pytest_memops._plugin.config import FORWARDED, FORWARDED_ENDPOINT
from pytest_memops._plugin.hang_guard import HangGuard
from pytest_memops._plugin.items import ASSIGNMENT
from pytest_memops._systems.adapters.accounts import service_key
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import fingerprint

_STOP_FILE, _CHOSEN_MODE = "memops_stop_file", "memops_dist"
_VARIABLES = (
    "LLM_MODEL",
    "JUDGE_MODEL",
    "EMBEDDING_MODEL",
    "MEMOPS_CACHE_DIR",
    "MEMOPS_MODEL_DIR",
    "MEMOPS_SERVER_TOKEN",
    "MEMOS_BASE_URL",
    "MEMOS_POSTGRES_URL",
    "EVEROS_BASE_URL",
)
_LOOPBACK = re.compile(r"localhost|127(?:\.\d+){3}|\[?::1\]?")
_SECRET_ENDINGS = ("_KEY", "_TOKEN", "_POSTGRES_URL")


def is_distributing(config: pytest.Config) -> bool:
    has_workers = config.getoption("dist", "no") != "no" and config.getoption("tx", None)
    return bool(has_workers) and not config.getoption("collectonly")


def switch_off(config: pytest.Config) -> None:
    config.option.dist, config.option.numprocesses, config.option.tx = "no", 0, []


def refuse_secrets_in_clear(workers: Sequence[str], secrets: Sequence[str]) -> None:
    """Raise if a secret would cross a network to a socket worker, whose line is not encrypted."""
    for worker in workers:
        socket = re.search(r"(?:^|\*|//)socket=([^/]*):\d+", worker)
        if secrets and socket and not _LOOPBACK.fullmatch(socket[1]):
            raise InputError(
                f"--tx {worker} would send {secrets[0]} over the network unencrypted. "
                "Use --tx ssh=HOST, or a tunnel to 127.0.0.1."
            )


def _variables_for_workers(run: RunConfig, root: Path) -> dict[str, str]:
    environment = run.environment
    variables = {name: environment[name] for name in _VARIABLES if name in environment}
    for service in ("MEMOS", "EVEROS"):
        name = f"{service}_API_KEY"
        if name in environment and (key := service_key(service, environment, root)):
            variables[name] = key
    return variables


class Controller:
    """The hooks on xdist's controller, which set its workers up and stop them."""

    def __init__(self, config: pytest.Config, run: RunConfig) -> None:
        if config.option.dist == "each":
            raise InputError("--dist=each would ask every question once for each worker.")
        self._endpoint = run.endpoint
        self._variables = _variables_for_workers(run, config.rootpath)
        secrets = [name for name in self._variables if name.endswith(_SECRET_ENDINGS)]
        if self._endpoint and self._endpoint.key_source:
            secrets.append(f"the key from {self._endpoint.key_source}")
        refuse_secrets_in_clear(config.option.tx, secrets)
        self._chosen_mode = config.option.dist
        config.option.dist = "loadgroup"
        # A replacement takes up the item that killed its worker, and mostly dies of it too.
        if config.option.maxworkerrestart is None:
            config.option.maxworkerrestart = "1"
        try:
            folder = tempfile.TemporaryDirectory(prefix="memops-")
        except OSError as error:
            raise InputError(
                f"no temporary folder can be made: {error.strerror}. Make room, or set TMPDIR."
            ) from None
        config.add_cleanup(folder.cleanup)
        self._stop_file = Path(folder.name) / "stop"

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        # A remote worker inherits no environment.
        node.workerinput[FORWARDED] = self._variables
        if self._endpoint:
            node.workerinput[FORWARDED_ENDPOINT] = asdict(self._endpoint)
        node.workerinput[_STOP_FILE] = str(self._stop_file)
        node.workerinput[_CHOSEN_MODE] = self._chosen_mode

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        """Stop the other workers, which xdist would let finish their long queues."""
        output = getattr(node, "workeroutput", {})
        if output.get("shouldfail") or output.get("shouldstop") or output.get("usage_error"):
            _ask_workers_to_stop(self._stop_file)


class Worker:
    """The hooks on an xdist worker, which group its items and heed a stop."""

    def __init__(self, config: pytest.Config) -> None:
        workerinput = config.workerinput  # type: ignore[attr-defined]
        self._stop_file = Path(workerinput[_STOP_FILE])
        self._chosen_mode = workerinput[_CHOSEN_MODE]
        config.option.loadgroup = True
        # The built-in systems read these themselves, as any other system would.
        for name, value in workerinput[FORWARDED].items():
            if name.startswith(("MEMOS_", "EVEROS_", "MEMOPS_CACHE_DIR", "MEMOPS_MODEL_DIR")):
                os.environ[name] = value

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        HangGuard(session, before_exit=lambda: _ask_workers_to_stop(self._stop_file)).start()

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        """Keep ordinary tests grouped as the user's own --dist would have had them."""
        scope = {
            "loadfile": item.nodeid.partition("::")[0],
            "loadscope": item.nodeid.partition("[")[0].rpartition("::")[0],
        }.get(self._chosen_mode)
        if scope and ASSIGNMENT not in item.stash:
            item.add_marker(pytest.mark.xdist_group(fingerprint(scope)))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> bool | None:
        if not self._stop_file.exists():
            return None
        item.session.shouldstop = "another worker has stopped"
        return True


def _ask_workers_to_stop(stop_file: Path) -> None:
    with suppress(OSError):  # then they only take longer to end
        stop_file.touch()
