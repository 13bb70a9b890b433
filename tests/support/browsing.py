"""A real browser, for the tests and the benchmark of the pages.

It is Chromium, or with MEMOPS_BROWSER=firefox a stock Firefox, driven over WebDriver BiDi.
For that, install Playwright 1.61: 1.66 sends a command that Firefox 157 does not know.
"""

import asyncio
import atexit
import os
import re
import shutil
from contextlib import contextmanager
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER = os.environ.get("MEMOPS_BROWSER", "chromium")
_PROGRAMS = {"chromium": ("chromium", "chromium-browser"), "firefox": ("firefox", "firefox-esr")}
_PROGRAM = next(filter(None, map(shutil.which, _PROGRAMS[BROWSER])), None)
needs_chromium = pytest.mark.skipif(not _PROGRAM, reason=f"needs {BROWSER} on PATH")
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


@cache
def _launched():
    """The one browser of this process, and the event loop that drives it."""
    playwright = sync_playwright().start()
    if BROWSER == "firefox":
        browser = playwright.firefox.launch(executable_path=_PROGRAM, channel="moz-firefox")
    else:
        browser = playwright.chromium.launch(executable_path=_PROGRAM, args=_OFFLINE)

    @atexit.register
    def close():
        with chromium():
            browser.close()
            playwright.stop()

    return browser, asyncio.get_running_loop()


@contextmanager
def chromium():
    """It holds this thread's event loop, so pytester cannot run in process meanwhile."""
    browser, loop = _launched()
    # Playwright leaves its loop marked as running, and no other loop could then start.
    asyncio._set_running_loop(loop)
    try:
        yield browser
    finally:
        asyncio._set_running_loop(None)


@contextmanager
def opened(url):
    """A page that must raise no error, run no one's text, and ask for nothing from elsewhere."""
    errors, asked = [], []
    with chromium() as browser, browser.new_context() as context:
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
