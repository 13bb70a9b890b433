"""Stands in for `python`: has warm_server.py run the command, and ends as that process does.

Usage: warm_python.py SOCKET ARGUMENT...
"""

import marshal
import os
import signal
import socket
import sys
from contextlib import suppress


def main(address, *arguments):
    folder = os.getcwd()  # noqa: PTH109 - pathlib would double the time that this takes
    request = marshal.dumps((arguments, folder, dict(os.environ)))
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as server:
        server.connect(address)
        socket.send_fds(server, [request], [0, 1, 2])
        pid = server.recv(32)
        if not pid:
            os.execv(sys.executable, [sys.executable, *arguments])

        def forward(number, _frame):
            with suppress(ProcessLookupError):
                os.kill(int(pid), number)

        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, forward)
        status = int(server.recv(32))
    if status < 0:
        if -status != signal.SIGKILL:
            signal.signal(-status, signal.SIG_DFL)
        signal.raise_signal(-status)
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
