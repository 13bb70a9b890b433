"""`everos`: EverMemOS as its makers ship it, as a local server or in their cloud.

A local server takes about 450 MB for each open history, and downloads tiktoken's `o200k_base`
unless TIKTOKEN_CACHE_DIR holds it. Search is the default `hybrid`, whereas the paper's figures are
for agentic search with a reranker. An undated session is sent as of today, and one before 10
September 2001 is an error.

The cloud gives no sign that indexing is done, so a search there may come too early. It calls its
deletion "soft".
"""

import os
import re
import secrets
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from pytest_memops._core.protocol import LLMConfig, Query, Recall, Scope, Session
from pytest_memops._systems.adapters.accounts import find_account
from pytest_memops._systems.adapters.api_client import HOSTED, ApiClient, wait_until
from pytest_memops._systems.adapters.conversion import batches, message, with_profile
from pytest_memops._systems.adapters.models import embedding_size, require_models
from pytest_memops._systems.adapters.packages import release, require
from pytest_memops._systems.capabilities import declares
from pytest_memops._systems.options import choice
from pytest_memops._util.text import one_line

INSTALL = "pip install 'everos>=1.5.1,<1.6'"
_MOST_RESULTS = _PAGE_SIZE = 100
_TURNS_PER_ADD, _BYTES_PER_ADD = 500, 100_000
# It takes anything less for seconds, or refuses it.
_EARLIEST_MS = 10**12
_HOST = Path(__file__).with_name("everos_host.py")


@declares(has_hidden_model=True)
class EverOS:
    @staticmethod
    def check_setup(options: Mapping[str, str], llm: LLMConfig | None) -> None:
        if _is_cloud(options):
            find_account("EVEROS")
            return
        install = INSTALL
        if sys.version_info < (3, 12):
            install += ", on Python 3.12 or later"
        require("everos", "1.5.1", install)
        require_models(llm)

    def __init__(self, scope: Scope) -> None:
        self._is_cloud = _is_cloud(scope.options)
        self._sessions: dict[str, Session] = {}
        self._awaited: set[str] = set()
        self._cleanup = ExitStack()
        if self._is_cloud:
            self._user = f"memops-{scope.id}"
            self._api = ApiClient(*find_account("EVEROS"))
            self.erase = self._erase  # the local server has no route that deletes
        else:
            # The id is part of its prompts, so a random one would defeat the cache.
            self._user = "user"
            server = LocalServer(scope.path, require_models(scope.llm))
            self._cleanup.callback(server.stop)
            self._api = ApiClient(server.url, server.token)
        self._cleanup.callback(self._api.close)
        self._assistant = f"{self._user}-assistant"

    def add(self, session: Session) -> None:
        name, outcomes = f"{self._user}-{session.id}", set()
        clock = count(_milliseconds(session))  # it sorts messages, and drops repeats, by time
        has_user = False
        for turns in batches(session, _TURNS_PER_ADD, _BYTES_PER_ADD):
            self._sessions[name] = session
            messages = []
            for turn in turns:
                role = message(turn)["role"]
                has_user |= role == "user"
                sender = self._user if role == "user" else self._assistant
                who = {"role": role, "sender_id": sender, "sender_name": turn.speaker}
                messages.append({**who, "timestamp": next(clock), "content": turn.content})
            added = self._call("add", session_id=name, messages=messages, async_mode=False)
            outcomes.add(added["status"])
        if outcomes:
            outcomes.add(self._call("flush", session_id=name)["status"])
        if has_user:  # it makes no episode of the assistant alone
            if "extracted" not in outcomes:
                raise self._api.error("flush", "EverOS extracted nothing from a session.")
            self._awaited.add(name)

    def settle(self) -> None:
        if self._is_cloud:
            listings = [0]
            wait_until(partial(self._is_listed, listings), "EverOS had not listed every session")
        elif failures := self._call("settle"):
            raise self._api.error("EverOS gave up", failures[0])

    def search(self, query: Query) -> list[Recall]:
        # Without top_k it would add a floor on similarity that most episodes miss.
        top_k = min(query.k, _MOST_RESULTS)
        found = self._call(
            "search", user_id=self._user, query=query.text, top_k=top_k, include_profile=True
        )
        episodes = [self._episode(each) for each in found["episodes"]]
        return with_profile(episodes, _profiles(found.get("profiles") or []), query.k)

    def dump(self) -> list[Recall]:
        return [*map(self._episode, self._list("episode")), *_profiles(list(self._list("profile")))]

    def describe(self) -> dict[str, str]:
        return {
            **(HOSTED if self._is_cloud else {"version": release("everos")}),
            "search": "hybrid, not the agentic search of its paper",
            "provenance": "sessions, not turns",
            "dates": "an undated session is sent as of now",
        }

    def close(self) -> None:
        with self._cleanup:
            if self._is_cloud and self._sessions:
                self._delete()

    def _erase(self) -> None:
        self.settle()  # or an episode that is still being written would outlive it
        self._delete()

    def _delete(self) -> None:
        self._call("delete", user_id=self._user)
        self._call("delete", agent_id=self._assistant)
        self._sessions.clear()

    def _call(self, route: str, **body: object) -> Any:
        repeatable = self._is_cloud and route not in ("add", "flush")
        return self._api.post(f"api/v2/memory/{route}", body, repeatable=repeatable)["data"]

    def _list(self, kind: str) -> Iterator[dict[str, Any]]:
        for page in count(1):
            listed = self._call(
                "get", user_id=self._user, memory_type=kind, page=page, page_size=_PAGE_SIZE
            )
            yield from listed.get(f"{kind}s") or ()
            if page * _PAGE_SIZE >= listed["total_count"]:
                return

    def _is_listed(self, listings: list[int]) -> bool:
        """Return whether every session is listed, and the list has stopped growing."""
        sessions = [episode.get("session_id") for episode in self._list("episode")]
        listings.append(len(sessions))
        self._awaited -= set(sessions)
        return not self._awaited and listings[-1] == listings[-2]

    def _episode(self, episode: Mapping[str, Any]) -> Recall:
        session = self._sessions.get(episode.get("session_id", ""))
        at = datetime.fromisoformat(episode["timestamp"])
        if at.tzinfo:
            at = at.astimezone(UTC)
        at = at.replace(tzinfo=None, microsecond=0)
        text, score = f"{episode['subject']}: {episode['episode']}", episode.get("score")
        if session is None:
            return Recall(text, [], at, score)
        return Recall(text, [session.id], at if session.at else None, score)


def _is_cloud(options: Mapping[str, str]) -> bool:
    return choice(options, "server", "local", "cloud") == "cloud"


def _milliseconds(session: Session) -> int:
    """Return the session's clock time as if it were UTC, which EverOS shows its model."""
    at = session.at.replace(tzinfo=UTC) if session.at else datetime.now(UTC)
    if (milliseconds := int(at.timestamp()) * 1000) < _EARLIEST_MS:
        raise ValueError(f"EverOS takes no date before 10 September 2001, such as {at.date()}.")
    return milliseconds


def _profiles(profiles: list[dict[str, Any]]) -> list[Recall]:
    lines = [
        str(item.get("description", ""))
        for profile in profiles
        for part in ("explicit_info", "implicit_traits")
        for item in profile["profile_data"].get(part) or ()
    ]
    return [Recall("\n".join(lines))] if any(lines) else []


class LocalServer:
    """The EverOS server process that one history has to itself."""

    def __init__(self, folder: Path, llm: LLMConfig) -> None:
        root, log_file = folder / "root", folder / "server.log"
        root.mkdir()
        self.token = secrets.token_hex(16)
        for name in ("everos.toml", "ome.toml"):
            (root / name).touch()  # so every setting is the package's default
        with log_file.open("wb") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-P", _HOST],  # -P, or our everos.py would shadow the package
                cwd=folder,
                env=_environment(root, llm) | {"MEMOPS_EVEROS_TOKEN": self.token},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                start_new_session=True,  # Ctrl-C is for pytest, which then closes each instance
            )
        assert self._process.stdout
        if not (port := self._process.stdout.readline().strip()):
            self.stop()
            raise RuntimeError(f"EverOS did not start: {_last_error(log_file)}")
        self.url = f"http://127.0.0.1:{int(port)}"

    def stop(self) -> None:
        with self._process:
            self._process.kill()  # its folder is thrown away, so it has nothing to save


def _environment(root: Path, llm: LLMConfig) -> dict[str, str]:
    """Return the server's variables, less the user's EVEROS_ ones, which may name a real index."""
    settings = {
        "ROOT": str(root),
        "MEMORIZE__MODE": "chat",
        "OBSERVABILITY__ENABLED": "false",
        "LLM__MODEL": llm.model,
        "EMBEDDING__MODEL": llm.embedding_model or "",
        "EMBEDDING__DIM": str(embedding_size(llm)),
        # The defaults are less than a call may wait for its turn.
        "LLM__TIMEOUT_SECONDS": "600",
        "EMBEDDING__TIMEOUT_SECONDS": "600",
    }
    for part in ("LLM", "EMBEDDING", "RERANK", "MULTIMODAL"):  # each defaults to some company's API
        settings |= {f"{part}__BASE_URL": llm.base_url, f"{part}__API_KEY": llm.api_key}
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith("EVEROS_")
    }
    return inherited | {f"EVEROS_{name}": value for name, value in settings.items()}


def _last_error(log: Path) -> str:
    text = log.read_text(encoding="utf-8", errors="replace")
    starts = [each.start() for each in re.finditer(r"^[\w.]*(Error|Exception): ", text, re.M)]
    return one_line(text[starts[-1] if starts else -300 :])
