"""The PostgreSQL schema that one history of MemOS's tree mode has to itself."""

import json
import os
from contextlib import closing
from typing import Any

from pytest_memops._util.environment import project_environment

VARIABLE = "MEMOS_POSTGRES_URL"
_EXAMPLE = "postgresql://USER:PASSWORD@127.0.0.1:5432/DATABASE"
_ONE_AT_A_TIME = "SELECT pg_advisory_xact_lock(hashtext('memops'))"  # or workers would race


def check_database() -> None:
    import psycopg2

    try:
        _execute(f"{_ONE_AT_A_TIME}; CREATE EXTENSION IF NOT EXISTS vector")
    except psycopg2.Error as error:
        cause = " ".join(str(error).split())
        raise ValueError(f"{VARIABLE} should lead to PostgreSQL with pgvector: {cause}") from None


class Schema:
    def __init__(self, user: str) -> None:
        self._user = user
        self._name = f"memops_{os.urandom(12).hex()}"

    def config(self, dimension: int) -> dict[str, Any]:
        login = _login()
        login["db_name"] = login.pop("dbname")
        own = {"schema_name": self._name, "user_name": self._user, "embedding_dimension": dimension}
        return {"backend": "postgres", "config": login | own}

    def mend(self, graph_store: Any) -> None:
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
        given = psycopg2.extensions.parse_dsn(project_environment()[VARIABLE])
        login = {name: given[name] for name in ("host", "user", "dbname")}
        return login | {"port": int(given.get("port", 5432)), "password": given.get("password", "")}
    except (KeyError, ValueError, psycopg2.Error):
        raise ValueError(f"store=tree needs {VARIABLE}, as {_EXAMPLE}.") from None


def _execute(statement: str) -> None:
    import psycopg2

    with closing(psycopg2.connect(**_login(), connect_timeout=30)) as database, database:
        database.cursor().execute(statement)
