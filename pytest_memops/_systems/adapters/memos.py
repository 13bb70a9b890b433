"""`memos`: MemTensor's MemOS. Its reader extracts memories, into a flat store or its tree.

Its scheduler, reorganizer and preference memory are not run, so this is less than the hosted
service. With store=tree, the database's user must be able to create schemas and the `vector`
extension, and embeddings can have at most 2,000 dimensions. A killed run leaves its `memops_...`
schemas behind.
"""

import json
import os
from collections import defaultdict
from collections.abc import Mapping
from contextlib import ExitStack, closing
from datetime import datetime
from functools import cache
from typing import Any
from unittest.mock import patch

from pytest_memops._core.protocol import LLMConfig, Query, Recall, Scope, Session
from pytest_memops._systems.adapters import packages
from pytest_memops._systems.adapters.conversion import clock_time, message, pieces
from pytest_memops._systems.adapters.models import embedding_size, readable_reply, require_models
from pytest_memops._systems.options import choice
from pytest_memops._util.environment import project_cache, project_environment

INSTALL = (
    "pip install 'MemoryOS[tree-mem]>=2.0.33,<3' qdrant-client chonkie langchain-text-splitters "
    "psycopg2-binary 'python-dotenv>=1.2'"
)
_PACKAGES = {
    "MemoryOS": "2.0.33",
    "qdrant-client": "1",
    "chonkie": "1",
    "langchain-text-splitters": "0",
    "psycopg2-binary": "2",
    "python-dotenv": "1.2",
}
_MEMORY_TYPES = ("LongTermMemory", "UserMemory", "长期记忆", "用户记忆")
_POSTGRES_VARIABLE = "MEMOS_POSTGRES_URL"
_POSTGRES_EXAMPLE = "postgresql://USER:PASSWORD@127.0.0.1:5432/DATABASE"
_ONE_AT_A_TIME = "SELECT pg_advisory_xact_lock(hashtext('memops'))"  # or workers would race


class MemOS:
    """The adapter for MemOS. It calls the reader itself: `MOS.add` does so only for a tree."""

    @staticmethod
    def check_setup(options: Mapping[str, str], llm: LLMConfig | None) -> None:
        is_tree = _is_tree(options)
        for package, oldest in _PACKAGES.items():
            packages.require(package, oldest, INSTALL)
        require_models(llm)
        _package()
        if is_tree:
            _check_database()

    def __init__(self, scope: Scope) -> None:
        llm = require_models(scope.llm)
        chat, embedder = _model_configs(llm)
        self._user = scope.id
        self._is_tree = _is_tree(scope.options)
        self._recorder = packages.ErrorRecorder()
        self._turn_ids: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._reader = self._open_reader(chat, embedder)
        with ExitStack() as stack:
            models = {"extractor_llm": chat, "embedder": embedder}
            open_store = self._open_tree if self._is_tree else self._open_flat
            self._store = open_store(models, embedding_size(llm), stack)
            self._cleanup = stack.pop_all()

    def add(self, session: Session) -> None:
        turns = pieces(session)
        messages = [message(turn) | {"chat_time": clock_time(session)} for turn in turns]
        for turn, sent in zip(turns, messages, strict=True):
            self._turn_ids[session.id, sent["content"]].append(turn.id)
        info = {"user_id": self._user, "session_id": session.id}
        with self._recorder.reraising():
            windows = self._reader.get_memory([messages], type="chat", info=info, mode="fine")
            if memories := [memory for window in windows for memory in window]:
                self._store.add(memories)

    def search(self, query: Query) -> list[Recall]:
        info = {"user_id": self._user, "session_id": "questions"}
        return [self._recall(each) for each in self._store.search(query.text, query.k, info)]

    def dump(self) -> list[Recall]:
        stored = self._store.get_all()
        if self._is_tree:
            item = _package().memories.textual.item.TextualMemoryItem
            stored = map(item.from_dict, stored["nodes"])
        return [self._recall(each) for each in stored]

    def describe(self) -> dict[str, str]:
        tree = "tree on PostgreSQL, with exact vector search and no reorganizer"
        return {
            "version": packages.release("MemoryOS"),
            "store": tree if self._is_tree else "flat, without the tree's retrieval",
            "not run": "the scheduler and preference memory",
            "provenance": "every turn of the window that a memory came from",
        }

    def erase(self) -> None:
        self._store.delete_all()
        self._turn_ids.clear()

    def close(self) -> None:
        self._cleanup.close()

    def _open_reader(self, chat: object, embedder: object) -> Any:
        memos = _package()
        # The default tokenizer is a download, and chats are not chunked with it.
        chunker = {"backend": "sentence", "config": {"tokenizer_or_token_counter": "character"}}
        config = memos.configs.mem_reader.SimpleStructMemReaderConfig(
            llm=chat, embedder=embedder, chunker=chunker
        )
        reader = memos.mem_reader.simple_struct.SimpleStructMemReader(config)
        # Its own would store the raw transcript in place of a failed or unreadable reply.
        reader._safe_generate = lambda messages: readable_reply(
            lambda: reader.llm.generate(messages), lambda reply: _holds_memories(reader, reply)
        )
        self._recorder.watch(reader, "_process_chat_data", "_make_memory_item")
        return reader

    def _open_flat(self, models: dict[str, Any], dimension: int, stack: ExitStack) -> Any:
        memos = _package()
        shape = {"collection_name": "memories", "vector_dimension": dimension}
        qdrant = {"path": ":memory:", "distance_metric": "cosine", **shape}
        config = memos.configs.memory.GeneralTextMemoryConfig(
            vector_db={"backend": "qdrant", "config": qdrant}, **models
        )
        store = memos.memories.textual.general.GeneralTextMemory(config)
        stack.callback(store.vector_db.client.close)
        return store

    def _open_tree(self, models: dict[str, Any], dimension: int, stack: ExitStack) -> Any:
        memos, schema = _package(), Schema(self._user)
        stack.callback(schema.drop)
        config = memos.configs.memory.TreeTextMemoryConfig(
            dispatcher_llm=models["extractor_llm"],
            graph_db=schema.config(dimension),
            # Without vectors its reranker ties every memory, and facts about the user come last.
            include_embedding=True,
            **models,
        )
        store = memos.memories.textual.tree.TreeTextMemory(config)
        stack.callback(store.graph_store.close)
        schema.patch_store(store.graph_store)
        self._recorder.watch(store.graph_store, "add_nodes_batch")
        return store

    def _recall(self, memory: Any) -> Recall:
        """Return the memory as a recall. Its turns are found by text, as MemOS keeps no ids."""
        about = memory.metadata
        keys = ((about.session_id, source.content) for source in about.sources)
        turn_ids = dict.fromkeys(turn_id for key in keys for turn_id in self._turn_ids[key])
        said_at = about.sources[0].chat_time
        at = datetime.fromisoformat(said_at) if said_at else None
        return Recall(memory.memory, list(turn_ids), at, getattr(about, "relativity", None))


@cache
def _package() -> Any:
    folder = str(project_cache() / "memos")
    # It would load any .env above the package, and close every logging handler in the process.
    with (
        packages.contained_import(INSTALL, MEMOS_BASE_PATH=folder, PYTHON_DOTENV_DISABLED="1"),
        patch("logging.config.dictConfig"),
    ):
        import memos.mem_reader.simple_struct
        import memos.memories.textual.general
        import memos.memories.textual.tree

    # Read at each call. The default of 5 s is less than a call may wait for its turn.
    os.environ.setdefault("MOS_EMBEDDER_TIMEOUT", "600")
    return memos


def _is_tree(options: Mapping[str, str]) -> bool:
    return choice(options, "store", "flat", "tree") == "tree"


def _model_configs(llm: LLMConfig) -> tuple[dict[str, Any], dict[str, Any]]:
    key = {"api_key": llm.api_key}
    chat = {"model_name_or_path": llm.model, "api_base": llm.base_url, **key}
    embedder = {"model_name_or_path": llm.embedding_model, "base_url": llm.base_url, **key}
    return (
        {"backend": "openai", "config": chat | {"remove_think_prefix": True}},
        {"backend": "universal_api", "config": embedder | {"provider": "openai"}},
    )


def _holds_memories(reader: Any, reply: str) -> bool:
    try:
        return all(
            isinstance(memory["value"], str)
            and isinstance(memory.get("tags", []), list)
            and memory.get("memory_type", "UserMemory") in _MEMORY_TYPES
            for memory in reader._safe_parse(reply)["memory list"]
        )
    except (LookupError, TypeError):
        return False


def _check_database() -> None:
    import psycopg2

    try:
        _execute(f"{_ONE_AT_A_TIME}; CREATE EXTENSION IF NOT EXISTS vector")
    except psycopg2.Error as error:
        cause = " ".join(str(error).split())
        raise ValueError(
            f"{_POSTGRES_VARIABLE} should lead to PostgreSQL with pgvector: {cause}"
        ) from None


class Schema:
    """The PostgreSQL schema that one history has to itself with store=tree."""

    def __init__(self, user: str) -> None:
        self._user = user
        self._name = f"memops_{os.urandom(12).hex()}"

    def config(self, dimension: int) -> dict[str, Any]:
        login = _login()
        login["db_name"] = login.pop("dbname")
        own = {"schema_name": self._name, "user_name": self._user, "embedding_dimension": dimension}
        return {"backend": "postgres", "config": login | own}

    def patch_store(self, graph_store: Any) -> None:
        # MemOS builds this approximate index on an empty table, where it would miss most rows.
        _execute(f"DROP INDEX {self._name}.idx_memories_embedding")
        # Its reranker needs the vectors, which its PostgreSQL store hands over as text.
        parse_row = graph_store._parse_row
        graph_store._parse_row = lambda row, *flags: parse_row(
            (*row[:5], *map(json.loads, row[5:])), *flags
        )

    def drop(self) -> None:
        _execute(f"DROP SCHEMA IF EXISTS {self._name} CASCADE")


def _login() -> dict[str, Any]:
    import psycopg2.extensions

    try:
        given = psycopg2.extensions.parse_dsn(project_environment()[_POSTGRES_VARIABLE])
        login = {name: given[name] for name in ("host", "user", "dbname")}
        return login | {"port": int(given.get("port", 5432)), "password": given.get("password", "")}
    except (KeyError, ValueError, psycopg2.Error):
        raise ValueError(
            f"store=tree needs {_POSTGRES_VARIABLE}, as {_POSTGRES_EXAMPLE}."
        ) from None


def _execute(statement: str) -> None:
    import psycopg2

    with closing(psycopg2.connect(**_login(), connect_timeout=30)) as database, database:
        database.cursor().execute(statement)
