"""Keeps out the machine's other users, and other sites that act through the user's browser."""

import re
import secrets
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fastapi import Request, Response

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
#: A report is a file that anyone may have written, so it gets an origin of its own.
REPORT_HEADERS = {
    "Content-Security-Policy": "sandbox allow-scripts; frame-ancestors 'none'; "
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
}
#: The page of a refusal holds its own style, since a stylesheet would be refused too.
REFUSAL_HEADERS = HEADERS | {
    "Content-Security-Policy": "default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
    "frame-ancestors 'none'"
}
# Any port, so that one can be forwarded over SSH.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)
REFUSAL_PAGE = Template(Path(__file__).with_name("refusal.html").read_text(encoding="utf-8"))


def refusal(request: "Request", token: str) -> str | None:
    """Return why the request is not served, or None if it is."""
    if reason := _foreign_site(request.scope["path"], request.headers):
        return reason
    offered = (
        request.query_params.get("token", ""),
        request.cookies.get(_cookie_name(request), ""),
        request.headers.get("authorization", "").partition(" ")[2],
    )
    if not any(secrets.compare_digest(each.encode(), token.encode()) for each in offered):
        return (
            "The token is missing or out of date. "
            "Open the whole address that memops ui printed when it last started."
        )
    return None


def set_token_cookie(request: "Request", response: "Response", token: str) -> None:
    """Give the token to the browser as a cookie, so that later addresses need not hold it."""
    if "token" in request.query_params:
        # Lax, since the reload of a report counts as coming from another site.
        response.set_cookie(_cookie_name(request), token, httponly=True, samesite="lax")


def _cookie_name(request: "Request") -> str:
    # All ports of a host share their cookies, and two servers must not replace each other's.
    return f"memops-{request.headers['host'].partition(':')[2]}"


def _foreign_site(route: str, headers: Mapping[str, str]) -> str | None:
    host = headers.get("host", "")
    if not _OWN_HOST.fullmatch(host):
        return "This server answers only as 127.0.0.1 or localhost."
    # A report, being its own origin, could else not be reloaded. No opener can read it.
    if route == "/report" and headers.get("sec-fetch-dest") == "document":
        return None
    # A browser names the origin only of some requests, but tells of all how they arose.
    is_own = headers.get("origin", f"http://{host}") == f"http://{host}"
    if not is_own or headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
        return "This server answers only its own pages. Paste its address into the address bar."
    return None
