"""The manual's examples, run from its Markdown. `manual_terminal.py` says how a page is read."""

import json
import re
import shutil
from contextlib import ExitStack
from dataclasses import fields

import pytest
import yaml

from builders import CASE, conversations, rows
from manual_pages import PAGES, ROOT, blocks_of, text_of
from manual_terminal import Terminal
from pytest_memops import LLMConfig, Query, Recall, Session, Turn
from reference_kit import Scribe
from scripted_server import ScriptedServer, faithful
from scripted_writer import careful
from serving import scripted

#: Every command of the manual that is not run here, and why.
NOT_RUN = {
    "make run": ".ci/run runs it",
    "make test": ".ci/run runs it",
    "python3 -m venv .venv": ".ci/run installs into a new environment",
    "source .venv/bin/activate": ".ci/run installs into a new environment",
    "pip install path/to/clone": ".ci/run installs into a new environment",
    "pip install 'path/to/clone[ui]'": "needs a package index",
    "pip install 'mem0ai>=2.2,<3'": "needs a package index",
    "pip install fastembed": "needs a package index",
    "make adapters": "installs several GB",
    "pytest --memory-system=mem0 --memory-system=rag --memory-llm=gpt-4.1-mini": (
        "is slow; test_adapters.py runs mem0"
    ),
    "export MEMOS_POSTGRES_URL=postgresql://USER:PASSWORD@127.0.0.1:5432/DATABASE": (
        "needs PostgreSQL"
    ),
    "pytest --memory-system=memos --memory-option=memos:store=tree --memory-llm=gpt-4.1-mini": (
        "needs MemOS and PostgreSQL; `make adapters` runs it"
    ),
    "MEMOPS_DATA_DIR=path/to/data python benchmarks/judge_agreement.py": (
        "needs answers that are not shipped"
    ),
    "pytest --memory-system=rag --memory-suite=data/locomo10.json "
    "-d --tx ssh=host//chdir=/srv/app": "needs another machine",
}
#: Blocks that no command on their page uses, by their first words. Each has a test below.
TESTED_APART = {
    "reply": ("docs/lifecycle.md", '{"predicted_operations"'),
    "operations": ("docs/lifecycle.md", "# ana.memory.yaml"),
    "filler": ("docs/generating.md", "# add to ana.memory.yaml"),
    "protocol": ("docs/http.md", '{\n  "scope"'),
}

RIGHT_IN_THE_AUDIT = {
    row["right"] for row in yaml.safe_load(text_of("pytest_memops/_datasets/audit.yaml"))
}


def blocks(page, language):
    return [block.text for block in blocks_of(page) if block.language == language]


def apart(name):
    page, start = TESTED_APART[name]
    (block,) = [block for block in blocks_of(page) if block.text.startswith(start)]
    return block


def obliging(request):
    """Plays whichever model the request is meant for."""
    if "response_format" in request.body:
        return Scribe()(request)
    if request.prompt.endswith("Reply CORRECT or WRONG."):
        return "CORRECT"
    if request.tag("response") in RIGHT_IN_THE_AUDIT:
        return "Yes."
    return faithful(request)


@pytest.fixture
def terminal(project, capfd, monkeypatch):
    """In the README's project, with small fictional files in place of the public datasets."""
    project.write("conftest.py", blocks("README.md", "python")[0])
    project.write("longmemeval_oracle.json", rows(2))
    project.write("data/longmemeval_s_cleaned.json", rows(2))
    project.write("data/locomo10.json", conversations(2, 3))
    monkeypatch.setenv("STREAMING_DATA_ROOT", str(project.path / "data"))
    with ScriptedServer(obliging) as server, ExitStack() as stack:
        yield Terminal(project, capfd, monkeypatch, server, stack)


def prepare(page, terminal):
    """Supplies what a page takes its reader to have."""
    project = terminal.project
    match page.removeprefix("docs/"):
        case "diagnosis.md" | "lifecycle.md":
            terminal.in_a_clone()
        case "systems.md":
            project.write("my_memory.py", blocks("README.md", "python")[0])
        case "http.md":
            shutil.copytree(ROOT / "examples", project.path / "examples")
        case "generating.md":
            terminal.server.script = careful
        case "long-runs.md":
            terminal.type("export LLM_BASE_URL=scripted")
        case "reference-systems.md":  # the endpoint's embeddings, as the local model is a download
            terminal.type("export LLM_BASE_URL=scripted LLM_MODEL=m EMBEDDING_MODEL=e")
            project.write("ana.memory.yaml", CASE)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks_of(page)])
def test_a_page_works_from_top_to_bottom(page, terminal):
    prepare(page, terminal)
    tested_apart = [apart(name) for name in TESTED_APART]
    for block in blocks_of(page):
        if block not in tested_apart:
            terminal.follow(block, but_not=NOT_RUN)
    assert not terminal.unused, "no command uses these files"


def test_each_command_that_is_not_run_is_in_the_manual():
    consoles = [block for page in PAGES for block in blocks_of(page) if block.is_console]
    lines = {line.partition("  #")[0].strip() for b in consoles for line, _ in b.commands()}
    assert NOT_RUN.keys() <= lines


@pytest.mark.parametrize("page", PAGES)
def test_no_block_escapes_the_parser(page):
    assert len(re.findall(r"^\s*(?:```|~~~)", text_of(page), re.M)) == 2 * len(blocks_of(page))


def test_the_reply_has_the_operations_of_the_case(project):
    project.write("ana.memory.yaml", apart("operations").text)
    answer = {"question_id": "ana/home", "hypothesis": apart("reply").text}
    project.write_lines("answers.jsonl", [answer])
    project.run("--memory-answers=answers.jsonl").assert_outcomes(passed=1)
    metrics = project.report()["runs"][0]["metrics"]
    assert metrics["operation_f1"] == metrics["provenance_support"] == 1


def test_the_filler_key_lengthens_the_example_case(project, memops):
    project.write("ana.memory.yaml", blocks("docs/cases.md", "yaml")[0] + apart("filler").text)
    header, session = re.findall(r"`(\{\"(?:format|turns).*?)`", text_of("docs/generating.md"))
    project.write("filler.jsonl", "\n".join([header, *[session] * 42]))
    status, printed = memops("lint", "ana.memory.yaml")
    assert status == 0
    assert re.search(r"sessions +43 ", printed)


def test_the_protocol_example_is_what_is_sent_and_accepted(project, server):
    example = json.loads(apart("protocol").text)
    project.write("ana.memory.yaml", CASE.replace("We have moved to Oslo.", "Keeps bees."))
    with scripted(search={"recalls": example["recalls"]}) as system:
        project.run(f"--memory-system={system.url}", "--memory-llm=small")
    assert project.outcomes()["ana/city"] == "correct"
    sent = {key: value for r in system.requests for key, value in r.body.items()}
    assert sent.keys() == example.keys() - {"recalls"}
    for kind, part in {LLMConfig: "llm", Session: "session", Query: "query"}.items():
        assert [*sent[part]] == [*example[part]] == [field.name for field in fields(kind)]
    assert [*example["session"]["turns"][0]] == [field.name for field in fields(Turn)]
    assert [*example["recalls"][0]] == [field.name for field in fields(Recall)]


def test_the_rewritings_that_the_scoring_page_accepts_and_refuses(project):
    passage = re.search(r"go to the \*\*matcher\*\*(.*?)\n\n", text_of("docs/scoring.md"), re.S)[1]
    question, gold, evidence, kept, lost = re.findall(r'"(.*?)"', passage)
    asked = {"id": "q", "ability": "update", "question": question, "answer": gold, "evidence": "t"}
    case = {"format": 1, "sessions": [{"turns": [{"user": evidence, "id": "t"}]}]}
    project.write("a.memory.yaml", case | {"questions": [asked]})
    project.system("""
        class Mine(Notebook):
            def search(self, query):
                return [self.scope.options["recall"]]
    """)
    for recall, outcome in ((kept, "correct"), (lost, "wrong")):
        project.run("--memory-system=mine", f"--memory-option=recall={recall}")
        assert project.outcomes() == {"a/q": outcome}


def test_the_commands_of_the_workflow(terminal):
    terminal.project.write("suite.json", rows(12))
    terminal.project.ini("memory_suite = suite.json")
    terminal.type("export LLM_BASE_URL=scripted")
    jobs = yaml.safe_load(text_of("docs/github-actions.yml"))["jobs"].values()
    steps = [step.get("run", "") for job in jobs for step in job["steps"]]
    modes = []
    for command in (step.replace("$READER", "m") for step in steps if step.startswith("pytest")):
        terminal.type(f"{command} --memory-update-baseline")
        terminal.type(command)
        assert set(terminal.project.gates().values()) == {"held"}
        modes.append(terminal.project.report()["runs"][0]["mode"])
    assert modes == ["evidence", "answer"]
