"""The real `memops ui`, in a process of its own."""

import subprocess
import sys
from contextlib import contextmanager

_COMMAND = "import sys; from pytest_memops._cli import main; sys.exit(main())"


@contextmanager
def serving(folder, *arguments):
    """Gives the address that it prints."""
    command = [sys.executable, "-c", _COMMAND, "ui", "--port=0", *arguments]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()
