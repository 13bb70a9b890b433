"""Keeps other sites from using the server through the user's browser."""

import re
from collections.abc import Mapping

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}
#: A report is a file that anyone may have written, so it gets an origin of its own.
REPORT_HEADERS = {
    "Content-Security-Policy": "sandbox allow-scripts; frame-ancestors 'none'; "
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
}
# Any port, so that one can be forwarded over SSH.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)


def refusal(route: str, headers: Mapping[str, str]) -> str | None:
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
