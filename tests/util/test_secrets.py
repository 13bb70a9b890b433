"""No secret is in anything that is shown or written."""

import base64
import os
import re
import subprocess
import zlib

import pytest
from hypothesis import strategies as st

from builders import CASE, row, rows
from pytest_memops._util.secrets import add_secrets, is_secret_name, scrub, secrets_of_one_run
from scripted_server import failure
from seeded import given
from serving import MEMOPS

#: A different one for each way in.
SECRETS = {
    "shell": "shell-Zq81mXv4",
    "dotenv": "dotenv-Lp27cWn9",
    "key file": "sk-keyfile-Hd63bTy1",
    "model key": "sk-model-Rk45gJe8",
    "option": "option-Vn92sQa3",
    "ini option": "inioption-Bc38fUo6",
    "url": "correct-horse-9",
    "short url password": "pw1",
    "url in a variable": "dsnpass-Mx74hKi2",
    "set by a fixture": "fixture-Ty56dPl7",
    "server token": "servertoken-Wg19nEr5",
}
NAMED = [secret for way, secret in SECRETS.items() if not way.endswith(("url", "word", "fixture"))]
LEAKY = f"""
    import logging, sys, warnings

    def all_secrets():
        return " ".join({NAMED!r} + [
            "postgres://app:" + "correct-" + "horse-9@db/app redis://:" + "pw" + "1@cache",
            os.environ.get("LATE_SECRET", ""),
        ])

    def leak(where):
        if where == os.environ.get("BREAK"):
            print(all_secrets()), print(all_secrets(), file=sys.stderr)
            logging.error(all_secrets()), warnings.warn(all_secrets())
            raise RuntimeError(all_secrets())

    class Mine(Notebook):
        def __init__(self, scope):
            super().__init__(scope), leak("factory")
        def add(self, session):
            super().add(session), leak("add")
        def search(self, query):
            return leak("search") or [all_secrets()]
        def dump(self):
            return [all_secrets()]
        def answer(self, query):
            return all_secrets()
        def describe(self):
            return {{"store": all_secrets()}}
        def close(self):
            leak("close")

    @pytest.fixture(scope="session", autouse=True)
    def late():
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("LATE_SECRET", "fixture-" + "Ty56dPl7")
            yield

    @pytest.fixture(scope="session", autouse=True)
    def store(late):
        leak("setup")
        yield
        leak("teardown")
"""
MINE = "--memory-system=mine", f"--memory-option=pw={SECRETS['option']}"
INPUTS = {"conftest.py", ".env", "api.md", "pytest.ini"}


@pytest.fixture
def planted(project, server, monkeypatch):
    project.system(LEAKY)
    project.write(".env", f"VOYAGE_API_KEY={SECRETS['dotenv']}\n")
    project.write("api.md", f"export HF_TOKEN={SECRETS['key file']}\n")
    project.ini(f"memory_option = clientSecret={SECRETS['ini option']}", "junit_logging = all")
    project.write("ana.memory.yaml", CASE)
    monkeypatch.setenv("MISTRAL_API_KEY", SECRETS["shell"])
    monkeypatch.setenv("LLM_API_KEY", SECRETS["model key"])
    monkeypatch.setenv("MEMOPS_SERVER_TOKEN", SECRETS["server token"])
    monkeypatch.setenv("DATABASE_URL", f"mysql://app:{SECRETS['url in a variable']}@db/app")
    monkeypatch.setenv("MEMOPS_CACHE_DIR", str(project.path / "cache"))
    return project


def leaks(project, *outputs):
    """The ways in whose secret is in the outputs, or in any file that the user did not write."""
    files = [
        path
        for path in project.path.rglob("*")
        if path.is_file() and path.name not in INPUTS and path.suffix != ".pyc"
    ]
    text = "\n".join([*outputs, *(path.read_text(errors="replace") for path in files)])
    text += "".join(unpacked(project.path))
    return [name for name, secret in SECRETS.items() if re.search(rf"\b{secret[:12]}", text)]


def unpacked(folder):
    """The pages hold their contexts compressed."""
    for page in folder.rglob("report.html"):
        for packed in re.findall(r"[A-Za-z0-9+/]{200,}=*", page.read_text()):
            yield zlib.decompress(base64.b64decode(packed), 47).decode()


def shown(result):
    return "\n".join(result.outlines + result.errlines)


@pytest.mark.parametrize(
    ("where", "more"),
    [
        ("setup", "--showlocals"),
        ("factory", "-v"),
        ("add", "-s"),
        ("add", "-n2"),
        ("search", "--log-cli-level=INFO"),
        ("close", "--memory-strict"),
        ("teardown", "--tb=native"),
        ("add", "--memory-check"),
        ("nowhere", "--memory-check"),
    ],
)
def test_no_failure_shows_a_secret(planted, monkeypatch, where, more):
    monkeypatch.setenv("BREAK", where)
    output = shown(planted.run(*MINE, more, "-rA", "--junitxml=junit.xml"))
    assert leaks(planted, output) == []
    assert "[key]" in output or where == "nowhere"


@pytest.mark.parametrize("reader", ["system", "m"])
def test_no_answer_or_context_shows_a_secret(planted, server, reader):
    arguments = f"--memory-reader={reader}", "--memory-judge=j", "--memory-diagnose", "-v"
    baseline = "--memory-baseline=b.json", "--memory-update-baseline"
    output = shown(planted.run(*MINE, *arguments, *baseline, "--junitxml=junit.xml"))
    assert planted.overall()["scored"] == 2
    assert "[key]" in planted.verdicts()[0]["answer"]
    assert "[key]" in "".join(unpacked(planted.path))
    judged = [request.prompt for request in server.requests if request.model == "j"]
    assert leaks(planted, output, *judged) == []


def test_an_ordinary_test_of_the_memory_shows_no_secret(planted):
    planted.write(
        "test_it.py", "def test_it(memory):\n    assert memory.search('?')[0].text == 'other'\n"
    )
    result = planted.run(*MINE, "test_it.py", "--junitxml=junit.xml")
    result.assert_outcomes(failed=1)
    assert leaks(planted, shown(result)) == []


def test_no_command_shows_a_secret(planted, server, memops):
    from_the_endpoint = " ".join(SECRETS[name] for name in ("shell", "dotenv", "model key"))
    planted.suite(rows(1))
    planted.write_lines("answers.jsonl", [{"question_id": "q0", "hypothesis": "w"}])
    for shard in "12":
        planted.run(*MINE, f"--memory-shard={shard}/2", f"--memory-report=shard{shard}")
    server.script = lambda request: failure(400, from_the_endpoint)
    commands = {
        ("merge", "shard1", "shard2", "--report=whole"): 0,
        ("compare", "whole", "whole"): 0,
        ("shrink", "q0", "--out=small.yaml", "--memory-suite=suite.json", *MINE): 0,
        ("lint", "ana.memory.yaml"): 0,
        ("convert", "suite.json", "--out=converted"): 0,
        ("compile", "ana.memory.yaml", "--sessions=3", "--out=long"): 0,
        ("sweep", "ana.memory.yaml", "--sessions=3", *MINE): 0,
        ("generate", "--out=fresh", "--model=m"): 10,
        ("score", "m", "answers.jsonl", "suite.json"): 10,
        ("metrics", f"https://app:{SECRETS['url']}@host/log", "suite.json"): 4,
        ("audit-judge", "m"): 10,
        ("schema",): 0,
    }
    ran = {command: memops(*command) for command in commands}
    assert {command: status for command, (status, _) in ran.items()} == commands, ran
    assert leaks(planted, *(output for _, output in ran.values())) == []


def test_a_served_system_shows_no_secret_at_either_end(planted, monkeypatch):
    command = [*MEMOPS, "serve", "conftest:Mine", "--port=0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=os.environ | {"BREAK": "search"}, **pipes) as process:
        url = process.stdout.readline().split()[-1]
        monkeypatch.delenv("MISTRAL_API_KEY")  # only the server has this one
        result = planted.run(f"--memory-system={url}", MINE[1])
        process.terminate()
        log = process.stdout.read().replace(SECRETS["ini option"], "")
    assert result.ret == 10
    assert "RuntimeError: [key]" in log
    assert leaks(planted, shown(result), log) == []


@pytest.mark.parametrize("word", ["extraction", "notebook", "question_id", "wlocker1w"])
def test_a_secret_that_is_an_ordinary_word_changes_no_id_and_no_verdict(
    project, server, monkeypatch, word
):
    monkeypatch.setenv("DB_PASSWORD", word)
    suite = project.suite([row("locker1"), row("extraction")])
    result = project.run("--memory-system=notebook", "--memory-reader=m", suite, "-v")
    assert project.outcomes() == {"locker1": "correct", "extraction": "correct"}
    assert list(project.report()["runs"][0]["abilities"]) == ["extraction"]
    assert "notebook[extraction-locker1]" in shown(result)


def test_a_conftest_that_fails_on_import_shows_no_secret(project, monkeypatch):
    monkeypatch.setenv("MISTRAL_API_KEY", SECRETS["shell"])
    project.system("""
        print("connecting with", os.environ["MISTRAL_API_KEY"])
        raise OSError("postgres://app:correct-horse-9@db/app " + os.environ["MISTRAL_API_KEY"])
    """)
    result = project.pytester.runpytest_subprocess("--memory-system=notebook")
    assert result.ret == 4
    assert "connecting with [key]" in shown(result)
    assert "OSError: postgres://app:[key]@db/app [key]" in shown(result)
    assert SECRETS["shell"] not in shown(result)
    assert SECRETS["url"] not in shown(result)


def test_numbers_booleans_short_values_and_the_working_folder_stay(monkeypatch):
    values = {"MAX_TOKENS": "40000000", "USE_KEY": "true", "PIN_KEY": "abc1", "PWD": "/home/anna"}
    for name, value in values.items():
        monkeypatch.setenv(name, value)
    text = " ".join([*values.values(), "https://host:8443/@anna", "http://[::1]:80/a@b"])
    assert scrub(text) == text


@pytest.mark.parametrize(
    "name", ["PGPASSWORD", "MYSQL_PWD", "pw", "clientSecret", "APIKEY", "DB_PASS", "auth-token"]
)
def test_a_secret_is_known_by_its_name(name):
    assert is_secret_name(name)


@pytest.mark.parametrize("name", ["GIT_AUTHOR_NAME", "TOKENIZERS_PARALLELISM", "passages", "top_k"])
def test_other_names_are_not_taken_for_secrets(name):
    assert not is_secret_name(name)


@pytest.mark.parametrize("password", ["x", "p@ss", "a/b#c", "12345", "p:w", "it's"])
def test_a_urls_password_goes_however_it_is_spelt(password):
    assert scrub(f"no amqp://me@corp:{password}@host:1/a, ask b@c.de") == (
        "no amqp://me@corp:[key]@host:1/a, ask b@c.de"
    )


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=12, max_size=40))
def test_a_secret_goes_when_it_is_quoted_escaped_or_cut_short(tail):
    secret = f"k{tail}"
    with secrets_of_one_run():
        add_secrets({"SOME_KEY": secret})
        assert scrub(f"<{secret}>") == "<[key]>"
        assert scrub(repr(secret))[1:-1] == "[key]"
        assert scrub(f"{secret[:9]}...{secret[-9:]}") == "[key]...[key]"
