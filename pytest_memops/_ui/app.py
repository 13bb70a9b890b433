"""The routes. They serve our own pages alone, and are no public interface."""

import mimetypes
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_memops._report.html.page import ASSETS
from pytest_memops._ui import guard
from pytest_memops._ui.drafts import drafts_under
from pytest_memops._ui.editor import Cases
from pytest_memops._ui.pasting import sessions_in
from pytest_memops._ui.reports import Reports
from pytest_memops._ui.root import Root
from pytest_memops._ui.runs import Runs
from pytest_memops._ui.suites import Suites
from pytest_memops._util.errors import InputError, QuestionError

if TYPE_CHECKING:
    from fastapi import FastAPI

_STATIC = Path(__file__).parent / "static"


def make_app(root: Root, token: str) -> "FastAPI":
    """Return the application, which serves only requests that carry the token."""
    from fastapi import FastAPI, Request, Response
    from fastapi.responses import HTMLResponse, JSONResponse
    from fastapi.staticfiles import StaticFiles

    suites, cases, reports = Suites(root), Cases(root), Reports(root)
    runs = Runs(root, suites)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        runs.stop()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    for method, route, endpoint in (
        ("GET", "files", suites.files),
        ("GET", "suite", suites.outline),
        ("GET", "history", suites.history),
        ("GET", "findings", suites.findings),
        ("GET", "case", cases.open),
        ("PUT", "case", cases.save),
        ("POST", "check", cases.check),
        ("POST", "pasted", partial(sessions_in, root)),
        ("GET", "drafts", partial(drafts_under, root)),
        ("GET", "settings", runs.settings),
        ("GET", "run", runs.state),
        ("POST", "run", runs.start),
        ("DELETE", "run", runs.stop),
        ("GET", "reports", reports.listed),
        ("GET", "comparison", reports.compared),
    ):
        app.add_api_route(f"/api/{route}", endpoint, methods=[method], response_model=None)

    @app.get("/report")
    def report(path: str) -> Response:
        return HTMLResponse(reports.page(path), headers=guard.REPORT_HEADERS)

    @app.middleware("http")
    async def guarded(request: Request, serve: Callable[..., Awaitable[Response]]) -> Response:
        if refusal := guard.refusal(request, token):
            if request.scope["path"].startswith("/api/"):
                return JSONResponse({"error": refusal}, 403, guard.HEADERS)
            page = guard.REFUSAL_PAGE.substitute(reason=refusal)
            return HTMLResponse(page, 403, guard.REFUSAL_HEADERS)
        try:
            response = await serve(request)
        except (InputError, QuestionError, OSError) as error:
            response = JSONResponse({"error": str(error)}, 400)
        for name, value in guard.HEADERS.items():
            response.headers.setdefault(name, value)
        guard.set_token_cookie(request, response, token)
        return response

    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise
    app.mount("/shared", StaticFiles(directory=ASSETS))
    app.mount("/", StaticFiles(directory=_STATIC, html=True))
    return app
