"""Installs each heavy system in its own environment, and tests its adapter or example there.

`make adapters` runs this, for the names in ARGS or else for all. The environments go under
`build/adapters`, and can take several GB. It takes Python 3.12 and PostgreSQL from conda-forge,
unless you have `python3.12` and set MEMOS_POSTGRES_URL. It has been run on Linux only.
"""

import argparse
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path

from pytest_memops._systems.adapters import everos, memoryos, memos

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / "build" / "adapters"
#: The commands that a user is told to run, so that they are tested too.
INSTALLS = {"memos": memos.INSTALL, "memoryos": memoryos.INSTALL, "everos": everos.INSTALL}
#: What the agents under fixtures/ need, as docs/agents.md gives it.
EXAMPLES = {
    "langgraph": "pip install langchain langchain-openai langmem orjson",
    "openai-agents": "pip install openai-agents",
}
INSTALLS |= EXAMPLES
NAMES = ("memos", "memos-tree", "memoryos", "everos", *EXAMPLES)
run = partial(subprocess.run, check=True)


class MissingToolError(Exception):
    pass


def from_conda_forge(folder, packages, otherwise):
    if not (folder / "bin").exists():
        tool = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
        if tool is None:
            raise MissingToolError(f"install micromamba or conda, or {otherwise}")
        channel = "--override-channels", "--channel=conda-forge"
        run([tool, "create", "--quiet", "--yes", "--prefix", folder, *channel, *packages])
    return folder / "bin"


def base_python(system):
    if system != "everos" or sys.version_info >= (3, 12):
        return sys.executable
    found = shutil.which("python3.12")
    # A version manager may have put a name on the PATH that leads to no Python.
    if found and subprocess.run([found, "-V"], capture_output=True).returncode == 0:
        return found
    return from_conda_forge(HOME / "python", ["python=3.12"], "Python 3.12") / "python"


def installed(system):
    """The Python of an environment that holds the system and this checkout."""
    folder = HOME / system
    python, stamp = folder / "bin" / "python", folder / "installed"
    wanted = INSTALLS[system] + (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != wanted:
        run([base_python(system), "-m", "venv", "--clear", folder])
        run([python, "-m", "pip", "install", "--quiet", "--editable", ROOT])
        for command in INSTALLS[system].split(" && "):
            run([python, "-m", *shlex.split(command), "--quiet"])
        stamp.write_text(wanted, encoding="utf-8")
    return python


@contextmanager
def postgres():
    """The user's own, or else one that lasts for this check."""
    if url := os.environ.get("MEMOS_POSTGRES_URL"):
        yield url
        return
    tools = from_conda_forge(
        HOME / "postgres", ["postgresql", "pgvector"], "set MEMOS_POSTGRES_URL"
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as data:
        owner = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if owner:
            shutil.chown(data, owner)
        quietly = partial(run, user=owner, cwd=data, stdout=subprocess.DEVNULL)
        quietly([tools / "initdb", "--auth=trust", "--username=memops", "--encoding=UTF8", data])
        control = [tools / "pg_ctl", "--pgdata", data, "--log", Path(data, "log"), "--wait"]
        quietly([*control, "--options", f"-h 127.0.0.1 -p {port} -k ''", "start"])
        try:
            yield f"postgresql://memops@127.0.0.1:{port}/postgres"
        finally:
            quietly([*control, "stop"])


def check(name):
    print(f"\n== {name}", flush=True)
    try:
        python = installed(name.removesuffix("-tree"))
        with postgres() if name == "memos-tree" else nullcontext("") as url:
            variables = os.environ | {"MEMOPS_ADAPTER": name, "MEMOS_POSTGRES_URL": url}
            file = "test_agent_examples.py" if name in EXAMPLES else "test_adapters.py"
            tests = [python, "-m", "pytest", "-v", "-rfEs", f"tests/systems/{file}"]
            return (
                "FAILED" if subprocess.run(tests, cwd=ROOT, env=variables).returncode else "passed"
            )
    except (MissingToolError, subprocess.CalledProcessError, PermissionError) as error:
        return f"NOT RUN: {error}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of {', '.join(NAMES)}; default: all")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"{unknown.pop()} is none of {', '.join(NAMES)}.")
    outcomes = {name: check(name) for name in names}
    print("", *(f"{name}: {outcome}" for name, outcome in outcomes.items()), sep="\n")
    return int(set(outcomes.values()) != {"passed"})


if __name__ == "__main__":
    sys.exit(main())
