import gc
import importlib
import json
import os
import signal
import ssl
import sys
import textwrap
from importlib import metadata
from pathlib import Path

import pytest

from builders import NOTEBOOK
from pytest_memops._llm.endpoint import KEY_VARIABLES
from scripted_server import ScriptedServer
from warm_server import import_everything, warm_python

PYTHON = sys.executable
MODEL_VARIABLES = ("LLM_BASE_URL", "OPENAI_BASE_URL", "LLM_MODEL", "JUDGE_MODEL", "EMBEDDING_MODEL")
SERVICE_VARIABLES = (
    "MEMOPS_SERVER_TOKEN",
    "MEMOS_API_KEY",
    "MEMOS_BASE_URL",
    "EVEROS_API_KEY",
    "EVEROS_BASE_URL",
    "STREAMING_DATA_ROOT",
    "ULTRACHAT_PATH",
)
#: What changes the output of pytest. On CI, for one, it does not shorten a failure's summary.
OUTPUT_VARIABLES = ("CI", "BUILD_NUMBER", "FORCE_COLOR", "NO_COLOR", "PY_COLORS", "PYTEST_ADDOPTS")


@pytest.fixture(scope="session", autouse=True)
def _everything_imported():
    """pytester unloads what an inner run imports, and numpy cannot be loaded twice.

    huggingface_hub keeps the endpoint and the home folder that it sees when first imported.
    """
    import_everything()
    # pytester moves the home folder, and each inner process would download the model again.
    os.environ["HF_HOME"] = importlib.import_module("huggingface_hub.constants").HF_HOME
    gc.freeze()  # or each inner run would end by scanning all of that, and every collected test
    gc.set_threshold(50_000)  # at the default, collecting takes a twelfth of a long run


class _ReadOnce:
    def __init__(self, distribution):
        self._distribution = distribution

    def __getattr__(self, name):
        setattr(self, name, getattr(self._distribution, name))
        return getattr(self, name)


@pytest.fixture(scope="session", autouse=True)
def _plugins_found_once():
    """Each inner run would read every package's metadata twice, and load our own test tools."""
    found = [each for each in metadata.distributions() if each.entry_points]
    kept = [_ReadOnce(each) for each in found if each.name not in ("hypothesis", "pytest-timeout")]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(metadata, "distributions", lambda: kept)
        yield


@pytest.fixture(scope="session", autouse=True)
def _warm_start():
    if sys.platform != "linux" or "MEMOPS_COLD_START" in os.environ:
        yield
        return
    with warm_python() as program, pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "executable", program)
        yield


@pytest.fixture
def _cold_start(monkeypatch):
    """Each process that the test starts is a new interpreter. See warm_server.py."""
    monkeypatch.setattr(sys, "executable", PYTHON)


@pytest.fixture(scope="session", autouse=True)
def _certificates_on_demand():
    """Each new HTTP client would parse the whole bundle, where a folder is read only as needed."""
    folder = ssl.get_default_verify_paths().capath
    with pytest.MonkeyPatch.context() as patch:
        bundle = Path(os.environ.get("SSL_CERT_FILE", f"{folder}/ca-certificates.crt"))
        if folder and bundle.exists() and bundle.parent.samefile(folder):
            patch.delenv("SSL_CERT_FILE", raising=False)
            patch.setenv("SSL_CERT_DIR", folder)
        yield


@pytest.fixture(scope="session", autouse=True)
def _interruptible():
    """A background job ignores Ctrl-C, and so would the runs that the tests interrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _no_real_service(monkeypatch, tmp_path):
    for name in (*KEY_VARIABLES, *MODEL_VARIABLES, *SERVICE_VARIABLES):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("MEMOPS_CACHE_DIR", str(tmp_path / "cache"))


@pytest.fixture(autouse=True)
def _no_outer_worker(monkeypatch):
    """An inner run must not take itself for the xdist worker that runs the test."""
    for name in ("WORKER", "WORKER_COUNT", "TESTRUNUID"):
        monkeypatch.delenv(f"PYTEST_XDIST_{name}", raising=False)


@pytest.fixture(autouse=True)
def _same_output_everywhere(monkeypatch):
    for name in OUTPUT_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")


class Project:
    """A user's project, in which real pytest runs."""

    def __init__(self, pytester):
        self.pytester, self.path = pytester, pytester.path
        self.system()

    def write(self, name, content):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, str | bytes):
            content = json.dumps(content, ensure_ascii=False)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def write_lines(self, name, rows):
        return self.write(name, "".join(json.dumps(row) + "\n" for row in rows))

    def suite(self, records, name="suite.json"):
        self.write(name, records)
        return f"--memory-suite={name}"

    def system(self, source=""):
        """Adds to the conftest that defines `notebook`. A class `Mine` becomes `mine`."""
        fixture = '\n@pytest.fixture(scope="session")\ndef mine():\n    return Mine\n'
        extra = textwrap.dedent(source) + (fixture if "Mine" in source else "")
        self.write("conftest.py", NOTEBOOK + extra)

    def ini(self, *lines):
        self.write("pytest.ini", "\n".join(["[pytest]", *lines, ""]))

    def run(self, *arguments):
        return self.pytester.runpytest(*arguments)

    def refuses(self, *arguments):
        """Returns the one message of a usage error."""
        result = self.run(*arguments)
        (message,) = [line for line in result.errlines if line.strip()]
        assert result.ret == 4
        return message

    def report(self, folder="reports/latest"):
        return json.loads((self.path / folder / "report.json").read_bytes())

    def overall(self, run=0):
        return self.report()["runs"][run]["overall"]

    def gates(self):
        return {gate["name"]: gate["status"] for gate in self.report()["gates"]}

    def verdicts(self, folder="reports/latest"):
        lines = (self.path / folder / "verdicts.jsonl").read_text(encoding="utf-8").splitlines()
        return [json.loads(line) for line in lines]

    def outcomes(self):
        return {verdict["question_id"]: verdict["outcome"] for verdict in self.verdicts()}

    def events(self):
        log = self.path / "events.log"
        return log.read_text().splitlines() if log.exists() else []


@pytest.fixture
def project(pytester):
    return Project(pytester)


@pytest.fixture
def server(monkeypatch):
    with ScriptedServer() as server:
        monkeypatch.setenv("LLM_BASE_URL", server.url)
        monkeypatch.setenv("LLM_API_KEY", "sk-secret-1234")
        yield server


@pytest.fixture
def _short_waits(monkeypatch):
    monkeypatch.setattr("pytest_memops._llm.client._BACK_OFF", lambda state: 0.01)


@pytest.fixture
def memops(capsys):
    """Runs the command, and returns its status and all that it printed."""
    from pytest_memops._cli import main

    def run(*arguments):
        capsys.readouterr()
        return main([*map(str, arguments)]), "".join(capsys.readouterr())

    return run


@pytest.fixture
def data():
    if "MEMOPS_DATA_DIR" not in os.environ:
        pytest.skip("needs the public datasets in MEMOPS_DATA_DIR")
    return Path(os.environ["MEMOPS_DATA_DIR"])
