"""`memoryos`: BAI-LAB's MemoryOS, which keeps exchanges as pages and distils knowledge.

It downloads its own all-MiniLM-L6-v2, and makes about five model calls for each exchange. A search
makes one too, and raises the "heat" that decides what is promoted to long-term memory. So a
question in mid-history can change what it keeps.
"""

import json
import re
import threading
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import cache, partial
from itertools import zip_longest
from typing import Any

from pytest_memops._core.protocol import LLMConfig, Query, Recall, Scope, Session
from pytest_memops._llm.thinking import text_of, without_thinking
from pytest_memops._systems.adapters import packages
from pytest_memops._systems.adapters.conversion import clock_time, message, pieces, with_profile
from pytest_memops._systems.adapters.models import readable_reply, require_models
from pytest_memops._util.text import one_line

# Its own pins ask for a GPU build of faiss that does not fit the numpy which they ask for.
INSTALL = (
    "pip install sentence-transformers faiss-cpu openai && "
    "pip install --no-deps memoryos-pro==0.1.0"
)
# It drops an exchange that has an empty side, and dates an undated one today.
_SILENCE, _UNDATED = "(nothing)", "unknown"
_MODULES = ("long_term", "memoryos", "mid_term", "retriever", "short_term", "updater", "utils")
_FENCE = re.compile(r"\A```\w*\s*|\s*```\Z")


class MemoryOS:
    @staticmethod
    def check_setup(options: Mapping[str, str], llm: LLMConfig | None) -> None:
        packages.require("memoryos-pro", "0.1", INSTALL)
        require_models(llm, embeddings=False)
        _package()

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._open(scope)

    def _open(self, scope: Scope) -> None:
        llm = require_models(scope.llm, embeddings=False)
        self._model = llm.model
        self._memory = memory = _package().Memoryos(
            user_id=scope.id,
            openai_api_key=llm.api_key,
            openai_base_url=llm.base_url,
            data_storage_path=str(scope.path),
            llm_model=llm.model,
            # As in the makers' evaluation. Search does not see what waits in this buffer.
            short_term_capacity=1,
        )
        memory.client.chat_completion = self._complete
        self._recorder = packages.ErrorRecorder()
        self._recorder.watch(memory.client, "chat_completion")
        self._recorder.watch(memory.mid_term_memory, "search_sessions")
        self._recorder.watch(memory.user_long_term_memory, "search_user_knowledge")
        self._recorder.watch(memory.assistant_long_term_memory, "search_assistant_knowledge")

    def add(self, session: Session) -> None:
        for said, replied in exchanges(session):
            with self._recorder.reraising():
                self._memory.add_memory(said, replied, clock_time(session) or _UNDATED)

    def search(self, query: Query) -> list[Recall]:
        """Return its three rankings interleaved, as they share no scale, and then the profile."""
        retriever = self._memory.retriever
        retriever.retrieval_queue_capacity = 2 * query.k  # a page is filed under up to two themes
        with self._recorder.reraising():
            found = retriever.retrieve_context(query.text, self._memory.user_id)
        rankings = (
            _pages(found["retrieved_pages"]),
            _knowledge(found["retrieved_user_knowledge"]),
            _knowledge(found["retrieved_assistant_knowledge"]),
        )
        ranked = [recall for row in zip_longest(*rankings) for recall in row if recall]
        return with_profile(ranked, self._profile(), query.k)

    def dump(self) -> list[Recall]:
        memory = self._memory
        segments = memory.mid_term_memory.sessions.values()
        return [
            *_pages([page for segment in segments for page in segment["details"]]),
            *_knowledge(memory.user_long_term_memory.get_user_knowledge()),
            *_knowledge(memory.get_assistant_knowledge_summary()),
            *self._profile(),
        ]

    def describe(self) -> dict[str, str]:
        return {
            "version": packages.release("memoryos-pro"),
            "embeddings": "its own all-MiniLM-L6-v2",
            "dates": "on pages, but not on knowledge or the profile",
            "provenance": "none",
            "state": "a search warms what it finds, which can change what later sessions leave",
        }

    def restart(self) -> None:
        self.close()
        self._open(self._scope)

    def close(self) -> None:
        self._memory.client.shutdown()
        self._memory.client.client.close()

    def _profile(self) -> list[Recall]:
        text = self._memory.get_user_profile_summary()
        return [] if text.lower() == "none" else [Recall(text)]

    def _complete(
        self,
        model: str,
        messages: list[dict[str, str]],
        temperature: float = 0.7,
        max_tokens: int = 2000,
    ) -> str:
        """Ask the run's model. Its own call names gpt-4o-mini, and returns errors as text."""

        def draw() -> str:
            response = self._memory.client.client.chat.completions.create(
                model=self._model, messages=messages, temperature=temperature, max_tokens=max_tokens
            )
            text = without_thinking(text_of(response.choices[0].message.content))
            return _FENCE.sub("", text)

        return readable_reply(draw, partial(_is_readable, messages[0]["content"]))


def exchanges(session: Session) -> Iterator[tuple[str, str]]:
    """Yield (user, assistant) pairs. A second person is the assistant, as in the makers' tests."""
    turns = pieces(session)
    people = list(dict.fromkeys(turn.speaker for turn in turns if turn.role == "user"))
    has_assistant = any(turn.role == "assistant" for turn in turns)
    waiting = None
    for turn in turns:
        sent = message(turn)
        text = sent["content"]
        if sent["role"] == "assistant" or (not has_assistant and turn.speaker in people[1:]):
            yield waiting or _SILENCE, text
            waiting = None
        else:
            if waiting:
                yield waiting, _SILENCE
            waiting = text
    if waiting:
        yield waiting, _SILENCE


@cache
def _package() -> Any:
    with packages.contained_import(INSTALL, HF_HUB_DISABLE_TELEMETRY="1"):
        import memoryos

        embed, lock = memoryos.utils.get_embedding, threading.Lock()

        def embed_in_turn(text: str) -> object:
            with lock:  # all instances share one model and one cache, which have no lock
                return embed(text)

        for name in _MODULES:
            module = vars(getattr(memoryos, name))
            module["print"] = lambda *_: None  # it prints some 25 lines for each exchange
            module["get_embedding"] = embed_in_turn
        try:
            embed("ready")
        except OSError as error:
            raise ValueError(f"its embedding model did not load: {one_line(str(error))}") from error
    return memoryos


def _is_readable(instructions: str, reply: str) -> bool:
    prompts = _package().prompts
    if instructions == prompts.MULTI_SUMMARY_SYSTEM_PROMPT:
        try:
            themes = json.loads(reply)
            return isinstance(themes, list) and all(isinstance(t["content"], str) for t in themes)
        except (ValueError, LookupError, TypeError):
            return False
    if instructions == prompts.KNOWLEDGE_EXTRACTION_SYSTEM_PROMPT:
        return bool(re.search(r"【(User Private Data|Assistant Knowledge)】|\ANone\.?\Z", reply))
    if instructions == prompts.CONTINUITY_CHECK_SYSTEM_PROMPT:
        return reply.lower().rstrip(".") in ("true", "false")
    return bool(reply)


def _pages(pages: list[dict[str, Any]]) -> list[Recall]:
    return [_page(page) for page in {page["page_id"]: page for page in pages}.values()]


def _page(page: Mapping[str, Any]) -> Recall:
    sides = {"User": page["user_input"], "Assistant": page["agent_response"]}
    lines = [f"{side}: {text}" for side, text in sides.items() if text != _SILENCE]
    at = None if page["timestamp"] == _UNDATED else datetime.fromisoformat(page["timestamp"])
    return Recall("\n".join([*lines, f"Overview: {page['meta_info']}"]), at=at)


def _knowledge(entries: list[dict[str, Any]]) -> list[Recall]:
    """Return the entries undated, since an entry's own timestamp is the day of the run."""
    return [Recall(entry["knowledge"]) for entry in entries]
