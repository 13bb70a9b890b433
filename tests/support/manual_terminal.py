"""Follows a page of the manual as its reader would: saves its files and types its commands."""

import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from fnmatch import fnmatch
from urllib.parse import urlsplit

import httpx
import pytest

from pytest_memops._cli import main
from serving import MEMOPS, started

_FOUND_BY_PYTEST = ("conftest.py", "pytest.ini", "pyproject.toml", "*.memory.yaml")
_ELSEWHERE = re.compile(r"://(?!127\.0\.0\.1[:/])|\bssh\b")


class Terminal:
    """A command must exit 0, unless its comment says `exits N`, and print what is shown for it."""

    def __init__(self, project, capfd, monkeypatch, server, stack):
        self.project, self.server = project, server
        self._capfd, self._monkeypatch, self._stack = capfd, monkeypatch, stack
        self._ports = {}
        self._has_package = False
        self._printed = ""
        #: Files of the page that no command has had a use for yet.
        self.unused = set()
        for variable in ("HF_ENDPOINT", "MEMOPS_GITHUB_ENDPOINT"):
            monkeypatch.setenv(variable, server.url)  # so that nothing can be downloaded

    def follow(self, block, but_not):
        if block.is_console:
            for line, shown in block.commands():
                if line not in but_not:
                    self.type(line)
                    self._shows(shown)
        elif block.file:
            self._save(block)
        else:
            addition = re.match(r"# add to (\S+)\n", block.text)
            assert addition, f"nothing runs this block:\n{block.text}"
            with (self.project.path / addition[1]).open("a", encoding="utf-8") as file:
                file.write(block.text)

    def type(self, line):
        for command in line.split(" && "):
            self._type(command)

    def _type(self, line):
        line = re.sub(r"(?<=_BASE_URL=)\S+", self.server.url, line)
        line = re.sub(
            r"(?<=127\.0\.0\.1:)\d+", lambda port: self._ports.get(port[0], port[0]), line
        )
        program, *arguments = shlex.split(line, comments=True)
        assert not _ELSEWHERE.search(" ".join(arguments)), f"this would leave the machine: {line}"
        self.unused -= {name for name in self.unused if name in line}
        # What a page writes beside the project must not land among other tests' folders.
        beside = self.project.path.with_name(f"{self.project.path.name}-beside")
        beside.mkdir(exist_ok=True)
        arguments = [argument.replace("../", f"{beside}/") for argument in arguments]
        if arguments[-1:] == ["&"]:
            status, self._printed = 0, self._start(program, arguments[:-1])
        elif arguments[-2:-1] == [">"]:
            status, self._printed = self._run(program, arguments[:-2])
            self.project.write(arguments[-1], self._printed)
        else:
            status, self._printed = self._run(program, arguments)
        expected = re.search(r"# exits (\d+)", line)
        assert status == (int(expected[1]) if expected else 0), f"$ {line}\n{self._printed}"

    def _run(self, program, arguments):
        if program == "export":
            for argument in arguments:
                self._monkeypatch.setenv(*argument.split("=", 1))
            return 0, ""
        if program == "unset":
            self._monkeypatch.delenv(*arguments)
            return 0, ""
        if program == "memops":
            self._capfd.readouterr()
            return main(arguments), "".join(self._capfd.readouterr())
        if program == "pytest":
            self.unused -= {n for n in self.unused if any(fnmatch(n, p) for p in _FOUND_BY_PYTEST)}
            # A process reads its entry points once.
            run = (
                self.project.pytester.runpytest_subprocess
                if self._has_package
                else self.project.run
            )
            result = run(*arguments)
            return result.ret, f"{result.stdout}\n{result.stderr}"
        assert program in ("git", "python", "sed"), f"{program} is not known to be safe to run"
        program = sys.executable if program == "python" else program
        done = subprocess.run([program, *arguments], capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    def _start(self, program, arguments):
        """On a free port, which later commands get in place of the one that the page names."""
        if program == "node" and not shutil.which("node"):
            pytest.skip("needs Node.js")
        launcher = {"memops": MEMOPS, "node": ["node"]}[program]
        (port,) = re.findall(r"\b\d{4}\b", " ".join(arguments))
        arguments = [argument.replace(port, "0") for argument in arguments]
        url = self._stack.enter_context(started(*launcher, *arguments)).url
        assert httpx.get(url, trust_env=False).status_code in (200, 404, 405)
        self._ports[port] = str(urlsplit(url).port)
        return url

    def _save(self, block):
        self.project.write(block.file, block.text)
        self.unused.add(block.file)
        if block.file == "pyproject.toml":
            self._install(tomllib.loads(block.text).get("project", {}).get("entry-points", {}))

    def _install(self, groups):
        """Leaves what pip would of a package with these entry points."""
        for group, entries in groups.items():
            listed = "".join(f"{name} = {target}\n" for name, target in entries.items())
            self.project.write("mine-1.dist-info/METADATA", "Name: mine\nVersion: 1\n")
            self.project.write("mine-1.dist-info/entry_points.txt", f"[{group}]\n{listed}")
            self.unused -= {f"{target.partition(':')[0]}.py" for target in entries.values()}
            self._has_package = True

    def _shows(self, shown):
        """A line of `...` stands for any number of lines."""
        parts = map(re.escape, shown.rstrip("\n").split("\n...\n"))
        pattern = r"(?<!\w)" + ".*".join(parts) + r"(?!\w)"
        is_there = not shown or re.search(pattern, self._printed, re.DOTALL)
        assert is_there, f"The manual shows:\n{shown}\nThe command printed:\n{self._printed}"
