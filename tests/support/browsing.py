"""Real Chromium, for the tests and the benchmark of the pages."""

import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
expect.set_options(timeout=30_000)

HOSTILE = "</script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'> {{ 7*7 }}"

_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    """It holds this thread's event loop, so pytester cannot run in process meanwhile."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)


@contextmanager
def opened(url):
    """A page that must raise no error, run no one's text, and ask for nothing from elsewhere."""
    errors, asked = [], []
    with chromium() as browser:
        context = browser.new_context()
        context.on("weberror", lambda failure: errors.append(failure.error))
        context.on("request", lambda request: asked.append(request.url))
        page = context.new_page()
        page.goto(url)
        yield page
        assert page.evaluate("window.ran") is None
    assert not errors
    own = re.split("[?#]", url)[0]
    assert [each for each in asked if not each.startswith(own)] == []


def fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    return page.evaluate("document.documentElement.scrollWidth") <= 360
