"""Models' replies on disk, and which of a system's requests may be answered from there."""

import re
from collections.abc import Mapping
from typing import Any

from pytest_memops._core.settings import Settings
from pytest_memops._llm.chat import Relayed
from pytest_memops._llm.placeholders import with_placeholders, with_values
from pytest_memops._llm.replies import GENERATING, Reply, is_usable
from pytest_memops._util.cache import Cache
from pytest_memops._util.files import fingerprint
from pytest_memops._util.secrets import scrub

#: Raised when replies are read or vetted differently, so that none outlives a mended fault.
_VERSION = 2

#: A request with one of these reads or changes what the server keeps.
_STATEFUL = ("conversation", "background", "container", "mcp_servers", "data_sources")
#: The tools that the caller runs. Any other, such as a file search, reads what may have changed.
_OWN_TOOL = re.compile(
    r"function|custom|namespace|local_shell|apply_patch|(bash|computer|memory|text_editor)(_\w+)?"
)


class ReplyCache:
    """The stored replies. With `use_cache` off it holds none."""

    def __init__(self, settings: Settings) -> None:
        self._entries = Cache(settings.cache_folder / "replies", Reply)
        self.is_on = settings.use_cache
        self.is_broken = False

    def get(self, key: str) -> Reply | None:
        return self._entries.get(key) if self.is_on else None

    def put(self, key: str, reply: Reply) -> None:
        # Scrubbed, it could get another verdict on the next run.
        if self.is_on and scrub(reply.text) == reply.text:
            self.is_broken |= not self._entries.put(key, reply)

    def discard(self, key: str) -> None:
        if self.is_on:
            self._entries.discard(key)

    def find(self, request: Relayed) -> Reply | None:
        """Return the stored reply to a system's request."""
        reply = self.get(request.key) if request.identity else None
        if reply:
            reply.text = with_values(reply.text, request.placeholders)
        return reply

    def keep(self, request: Relayed, reply: Reply) -> None:
        """Store the reply to a system's request, if it is whole and will hold in another run."""
        if not (request.identity and is_usable(request, reply)):
            return
        if (text := with_placeholders(reply.text, request.placeholders)) is not None:
            self.put(request.key, reply.model_copy(update={"text": text}))


def cache_key(*request: object) -> str:
    return fingerprint([_VERSION, *request])


def is_repeatable(route: str, body: Mapping[str, Any]) -> bool:
    """Return whether the reply depends on the request alone, and leaves the server as it was.

    `previous_response_id` is no bar: what it names never changes.
    """
    if route not in (*GENERATING, "embeddings", "rerank") or any(map(body.get, _STATEFUL)):
        return False
    if isinstance(stored_prompt := body.get("prompt"), dict) and not stored_prompt.get("version"):
        return False
    tools = body.get("tools")
    if not isinstance(tools, list):
        return True
    kinds = [tool.get("type") or "custom" for tool in tools if isinstance(tool, dict)]
    return all(_OWN_TOOL.fullmatch(str(kind)) for kind in kinds)
