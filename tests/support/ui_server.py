"""The real `memops ui`: in a process of its own, or in a thread with a page open on it."""

import socket
import subprocess
import sys
import threading
from contextlib import contextmanager

import uvicorn

from browsing import opened
from pytest_memops._ui.app import make_app
from pytest_memops._ui.root import Root
from warm_server import MAIN


@contextmanager
def serving(folder, *arguments):
    """Gives the address that it prints."""
    command = [sys.executable, "-c", MAIN, "ui", "--port=0", *arguments]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


@contextmanager
def ui(project, query=""):
    """Gives a page of the project's UI, which says yes when it is asked to confirm."""
    app = make_app(Root(project.path.resolve()), "sesame")
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/?token=sesame&{query}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            with opened(url) as page:
                page.on("dialog", lambda dialog: dialog.accept())
                yield page
        finally:
            server.should_exit = True
            thread.join()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()
