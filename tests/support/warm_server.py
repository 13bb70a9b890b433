"""Starts the tests' pytests, xdist workers and `memops` commands as forks of one warm process.

A new interpreter spends two seconds on imports, and the tests start hundreds. A fork is as much a
process of its own, with its caller's folder, environment and streams. But it has the package
imported already, shares its hash seed with its siblings, is not in its caller's process group,
and gets a signal a moment late. A test that depends on one of those uses the fixture
`_cold_start`. With MEMOPS_COLD_START set, every test does.
"""

import gc
import importlib
import io
import marshal
import os
import pkgutil
import runpy
import select
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

#: What `python -c` is given by xdist for a worker, and by the tests for `memops`.
WORKER = "import sys;exec(eval(sys.stdin.readline()))"
MAIN = "import sys, pytest_memops._cli as c; sys.exit(c.main())"

#: Variables that the interpreter or a library reads once, and those of them that a fork honours.
_READ_AT_START = ("PYTHON", "LANG", "LC_", "TZ", "OPENBLAS_", "OMP_")
_HONOURED = ("PYTHONPATH", "PYTHONUNBUFFERED", "PYTHONIOENCODING")


def import_everything():
    """Imports the package, and the libraries that most runs import late."""
    package = importlib.import_module("pytest_memops")
    own = [module.name for module in pkgutil.walk_packages(package.__path__, "pytest_memops.")]
    for name in (*own, "openai.resources", "jinja2", "filelock", "numpy.ma"):
        importlib.import_module(name)


@contextmanager
def warm_python():
    """Yields the path of a program to run in place of `sys.executable`."""
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener,
    ):
        address, program = f"{folder}/socket", Path(folder, "python")
        listener.bind(address)
        listener.listen()
        client = [sys.executable, "-IS", str(Path(__file__).with_name("warm_python.py")), address]
        program.write_text(f'#!/bin/sh\nexec {shlex.join(client)} "$@"\n')
        program.chmod(0o700)
        descriptor = listener.fileno()
        command = [sys.executable, __file__, str(descriptor), program]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
        with subprocess.Popen(command, cwd=folder, pass_fds=[descriptor], **pipes):
            listener.close()  # so that a server that has died refuses its callers
            yield str(program)


class _Importer:
    """pytest warns of a plugin that was imported without its hook for assertions."""

    def pytest_collection(self):
        import_everything()
        return True


def _warm_up():
    status = pytest.main(["-pno:cacheprovider"], plugins=[_Importer()])
    assert status == pytest.ExitCode.NO_TESTS_COLLECTED
    assert "huggingface_hub.constants" not in sys.modules, "a fork would ignore HF_ENDPOINT"
    gc.freeze()


def _serve(listener):
    """Returns only in a fork, with the request that it is to run. Ends when stdin is closed."""
    is_warm = False
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        caller, _ = listener.accept()
        with caller:
            message, streams, *_ = socket.recv_fds(caller, 2**20, 3)
            request = arguments, _, environment = marshal.loads(message)
            if _can_fork(arguments, environment):
                if not is_warm:
                    _warm_up()
                    is_warm = True
                if os.fork() == 0:
                    listener.close()
                    _fork_and_report(caller, streams)
                    return request
            for stream in streams:
                os.close(stream)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
    sys.exit()


def _can_fork(arguments, environment):
    def read_at_start(variables):
        names = [n for n in variables if n.startswith(_READ_AT_START) and n not in _HONOURED]
        return {name: variables[name] for name in names}

    is_ours = _program(arguments)[0] in ("pytest", WORKER, MAIN)
    return is_ours and read_at_start(environment) == read_at_start(os.environ)


def _program(arguments):
    """Returns the module or the code that the arguments name, and its own arguments."""
    match arguments:
        case ("-mpytest", *rest) | ("-m", "pytest", *rest):
            return "pytest", rest
        case ("-c", code, *rest) | ("-u", "-c", code, *rest) | ("-u", "-B", "-c", code, *rest):
            return code, rest
    return None, []


def _fork_and_report(caller, streams):
    """Returns only in the child. Its parent tells the caller its id, and then how it ended."""
    pid = os.fork()
    for number, stream in enumerate(streams):
        if pid == 0:
            os.dup2(stream, number)
        os.close(stream)
    if pid == 0:
        return
    try:
        caller.send(b"%d" % pid)
        select.select([caller, os.pidfd_open(pid)], [], [])
        os.kill(pid, signal.SIGKILL)  # it has ended already, unless the caller was killed
        caller.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    finally:
        os._exit(0)


def _run(arguments, folder, environment):
    """Does in this process what a new interpreter would."""
    program, own_arguments = _program(arguments)
    standard = [entry for entry in sys.path[1:] if entry not in _python_path()]
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None
    sys.path[:] = [folder if program == "pytest" else "", *_python_path(), *standard]
    sys.argv, sys.orig_argv = ["-c", *own_arguments], [sys.executable, *arguments]
    _reopen_streams(is_buffered=arguments[0] != "-u" and "PYTHONUNBUFFERED" not in environment)
    if program == "pytest":
        runpy.run_module(program, run_name="__main__", alter_sys=True)
    else:
        exec(program, {"__name__": "__main__"})


def _python_path():
    entries = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    return [str(Path(entry).absolute()) for entry in entries if entry]


def _reopen_streams(is_buffered):
    encoding = os.environ.get("PYTHONIOENCODING")
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        is_direct = number == 2 or (number == 1 and not is_buffered)
        mode, buffering = "wb" if number else "rb", 0 if is_direct else -1
        raw = open(number, mode, buffering, closefd=False)  # noqa: SIM115
        errors = getattr(sys, name).errors
        stream = io.TextIOWrapper(raw, encoding, errors, write_through=is_direct)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.executable = sys.argv[2]
    _run(*_serve(socket.socket(fileno=int(sys.argv[1]))))
