"""`mem0`: the open-source package, on its embedded Qdrant store.

mem0 2 only ever adds memories, so it is not the algorithm of the mem0 paper. Each add is one model
call of some 8,000 tokens, and takes two turns, as in the makers' evaluation. Keyword search needs
`fastembed`, and entity boosts need `mem0ai[nlp]`. Without them it searches by embeddings alone.
Neither has been tested here, and each downloads a model unless HF_HUB_OFFLINE is set.
"""

import json
import re
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from typing import Any

from pytest_memops._core.protocol import LLMConfig, Query, Recall, Scope, Session
from pytest_memops._systems.adapters.conversion import batches, message
from pytest_memops._systems.adapters.models import embedding_size, readable_reply, require_models
from pytest_memops._systems.adapters.packages import contained_import, release, require
from pytest_memops._util.environment import project_cache

INSTALL = "pip install 'mem0ai>=2.2,<3'"
_EVERYTHING = 10**9
_DATES = re.compile(r"## Observation Date\n.*\n\n## Current Date\n.*(?=\n\n# Output:\Z)")


class Mem0:
    @staticmethod
    def check_setup(options: Mapping[str, str], llm: LLMConfig | None) -> None:
        _turns_per_add(options)
        require("mem0ai", "2.2", INSTALL)
        require_models(llm)
        _package()
        _has_keyword_model()  # once, before every instance starts the download

    def __init__(self, scope: Scope) -> None:
        llm = require_models(scope.llm)
        endpoint = {"api_key": llm.api_key, "openai_base_url": llm.base_url}
        store = {"path": str(scope.path / "qdrant"), "embedding_model_dims": embedding_size(llm)}
        self._config = {
            "llm": {"provider": "openai", "config": {"model": llm.model, **endpoint}},
            "embedder": {
                "provider": "openai",
                "config": {"model": llm.embedding_model, **endpoint},
            },
            "vector_store": {"provider": "qdrant", "config": store},
            "history_db_path": str(scope.path / "history.db"),
        }
        self._user = scope.id
        self._turns_per_add = _turns_per_add(scope.options)
        self._at: datetime | None = None
        self._open()

    def _open(self) -> None:
        self._memory = memory = _package().Memory.from_config(self._config)
        # Where OPENROUTER_API_KEY is set, mem0 makes a chat client for OpenRouter instead.
        memory.llm.client = memory.embedding_model.client
        self._generate, memory.llm.generate_response = memory.llm.generate_response, self._extract
        if not _has_keyword_model():
            memory.vector_store._bm25_encoder = False  # or each instance would try to download it

    def add(self, session: Session) -> None:
        self._at = session.at
        date = {"said_at": session.at.isoformat()} if session.at else {}
        for turns in batches(session, self._turns_per_add):
            self._memory.add(
                [message(turn) for turn in turns],
                user_id=self._user,
                metadata={"turn_ids": list(dict.fromkeys(turn.id for turn in turns)), **date},
            )

    def search(self, query: Query) -> list[Recall]:
        found = self._memory.search(query.text, filters={"user_id": self._user}, top_k=query.k)
        return [_recall(memory) for memory in found["results"]]

    def dump(self) -> list[Recall]:
        found = self._memory.get_all(filters={"user_id": self._user}, top_k=_EVERYTHING)
        return [_recall(memory) for memory in found["results"]]

    def describe(self) -> dict[str, str]:
        has_entities = _package().utils.spacy_models.get_nlp_full() is not None
        return {
            "version": release("mem0ai"),
            "turns per add": str(self._turns_per_add),
            "keyword search": "on" if _has_keyword_model() else "off: no fastembed BM25 model",
            "entity boosts": "on" if has_entities else "off: no spaCy model",
            "dates": "add() takes none, so the adapter writes them into mem0's prompt",
        }

    def restart(self) -> None:
        self.close()
        self._open()

    def erase(self) -> None:
        """Reset the user's own store. `delete_all` keeps raw messages, and prompts with them."""
        self._memory.entity_store.reset()  # `reset` passes over one that is not yet open
        self._memory.reset()

    def close(self) -> None:
        self._memory.close()
        self._memory.vector_store.client.close()
        self._memory.llm.client.close()

    def _extract(self, messages: list[dict[str, str]], **settings: object) -> str:
        """Ask the model with the session's date in the prompt, where mem0 puts the run's."""
        if self._at:
            day = self._at.date()
            dates = f"## Observation Date\n{day}\n\n## Current Date\n{day}"
            prompt, found = _DATES.subn(dates, messages[-1]["content"])
            if not found:
                raise RuntimeError(f"the prompt of {release('mem0ai')} has no place for the date.")
            messages = [*messages[:-1], {**messages[-1], "content": prompt}]
        return readable_reply(lambda: self._generate(messages, **settings), _holds_memories)


@cache
def _package() -> Any:
    folder = str(project_cache() / "mem0")
    with contained_import(INSTALL, MEM0_TELEMETRY="False", MEM0_DIR=folder):
        import mem0

    # The project may have imported it first, with telemetry on.
    mem0.memory.telemetry.MEM0_TELEMETRY = mem0.memory.main.MEM0_TELEMETRY = False
    return mem0


@cache
def _has_keyword_model() -> bool:
    try:
        from fastembed import SparseTextEmbedding

        SparseTextEmbedding("Qdrant/bm25")
    except Exception:  # noqa: BLE001 - mem0 too goes on without it, whatever the cause
        return False
    return True


def _turns_per_add(options: Mapping[str, str]) -> int:
    typed = options.get("turns_per_add", "2")
    if not (typed.isdecimal() and int(typed) > 0):
        raise ValueError(f'turns_per_add is a whole number, 1 or more, not "{typed}".')
    return int(typed)


def _holds_memories(reply: str) -> bool:
    """Return whether mem0 can read a list of memories from the reply."""
    utils = _package().memory.utils
    text = utils.remove_code_blocks(reply)
    for candidate in (text, utils.extract_json(text)):
        try:
            memories = json.loads(candidate, strict=False)["memory"]
            return all(isinstance(memory["text"], str) for memory in memories)
        except (ValueError, LookupError, TypeError):
            continue
    return False


def _recall(memory: Mapping[str, Any]) -> Recall:
    metadata = memory["metadata"]
    at = datetime.fromisoformat(metadata["said_at"]) if "said_at" in metadata else None
    return Recall(memory["memory"], metadata["turn_ids"], at, memory.get("score"))
