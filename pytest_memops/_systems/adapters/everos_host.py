"""Runs EverOS's own server for one history, in a process that ends when its parent does."""

# mypy: disable-error-code="import-not-found"

import asyncio
import logging
import os
import secrets
import socket
import sys
import threading
from typing import Any


def main() -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    listener = socket.create_server(("127.0.0.1", 0))
    replies, sys.stdout = os.fdopen(os.dup(1), "w"), sys.stderr
    os.dup2(2, 1)

    import tiktoken
    import uvicorn
    from everos.core.observability.logging import configure_logging
    from everos.entrypoints.api.app import create_app

    tiktoken.get_encoding("o200k_base")  # a download, which should fail now and not in a request
    configure_logging(level="WARNING")
    logging.basicConfig(force=True)  # plain tracebacks, for the parent to quote
    app = create_app(cors_origins=["none"])  # by default any web page may call it
    app.add_exception_handler(Exception, _with_cause)

    async def settle() -> dict[str, list[str]]:
        return {"data": await _settle(app.state.lifespan_data["cascade"])}

    app.post("/api/v2/memory/settle")(settle)
    guarded = require_token(app, os.environ["MEMOPS_EVEROS_TOKEN"])
    server = uvicorn.Server(uvicorn.Config(guarded, log_config=None))

    async def serve() -> None:
        serving = asyncio.create_task(server.serve([listener]))
        while not (server.started or serving.done()):  # noqa: ASYNC110 - uvicorn has no event
            await asyncio.sleep(0.05)
        print(listener.getsockname()[1] if server.started else "", file=replies, flush=True)
        await serving

    asyncio.run(serve())


def require_token(app: Any, token: str) -> Any:
    """Return the ASGI app, closed to the machine's other users. EverOS asks for no password."""

    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        offered = dict(scope.get("headers", ())).get(b"authorization", b"")
        if scope["type"] == "lifespan" or secrets.compare_digest(offered, expected):
            await app(scope, receive, send)
        else:
            await send({"type": "http.response.start", "status": 401, "headers": []})
            await send({"type": "http.response.body", "body": b""})

    expected = f"Bearer {token}".encode()
    return guarded


async def _settle(cascade: Any) -> list[str]:
    """Wait for EverOS's background work, and return what it gave up. No route of its own does."""
    from everos.infra.ome.records import RunStatus
    from everos.service.memorize import _get_engine

    engine = _get_engine()
    await engine.wait_idle(timeout=None)
    await cascade._scanner.scan_once()  # queues any file that its watcher has yet to report
    while (files := await cascade.queue_summary()).pending:  # noqa: ASYNC110 - it has no event
        await asyncio.sleep(0.05)
    failures = [
        f"{strategy}: {run.error.strip().splitlines()[-1]}"
        for strategy in (
            "extract_atomic_facts",
            "trigger_profile_clustering",
            "extract_user_profile",
        )
        for run in await engine.list_runs(strategy, status=RunStatus.DEAD_LETTER)
    ]
    if unindexed := files.failed_retryable + files.failed_permanent:
        failures.append(f"indexing: {unindexed} of its files failed")
    return failures


def _with_cause(request: object, error: Exception) -> Any:
    """Return a 500 that names the error. EverOS's own says only "Internal server error"."""
    from starlette.responses import PlainTextResponse

    return PlainTextResponse(f"{type(error).__name__}: {error}", 500, {"Connection": "close"})


def _end_with_parent() -> None:
    os.read(0, 1)  # returns when the parent closes the pipe, or dies
    os._exit(0)


if __name__ == "__main__":
    main()
