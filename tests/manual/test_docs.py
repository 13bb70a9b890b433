"""The manual's examples, run from its Markdown. `manual_terminal.py` says how a page is read."""

import json
import re
import runpy
import shutil
import subprocess
from contextlib import ExitStack
from dataclasses import fields

import pytest
import yaml

from builders import CASE, conversations, rows
from manual_pages import GUIDES, PAGES, ROOT, blocks_of, text_of
from manual_terminal import Terminal
from pytest_memops import LLMConfig, Message, Query, Recall, Session, Turn
from scripted_server import ScriptedServer, faithful
from serving import scripted

#: The one command that needs a package index. `.ci/run` runs it, into a new environment.
INSTALL = "pip install path/to/clone"
#: Blocks that no command on their page uses, by their first words. Each has a test below.
TESTED_APART = {
    "reply": ("docs/reference.md", '{"predicted_operations"'),
    "protocol": ("docs/http.md", '{\n  "scope"'),
}
RIGHT_IN_THE_AUDIT = {
    row["right"] for row in yaml.safe_load(text_of("pytest_memops/_datasets/audit.yaml"))
}


def block(page, start):
    (found,) = [each for each in blocks_of(page) if each.text.startswith(start)]
    return found


MEMORY, AGENT = (block("README.md", start).text for start in ("# conftest.py", "# add to"))
BO = block("docs/cases.md", "# bo.memory.yaml").text


def obliging(request):
    """Plays whichever model the request is meant for."""
    if request.prompt.endswith("Reply CORRECT or WRONG."):
        return "CORRECT"
    if request.tag("response") in RIGHT_IN_THE_AUDIT:
        return "Yes."
    if "</" not in request.prompt:  # an agent's, which repeats all that it was told
        return " ".join(each["content"] for each in request.body["messages"][:-1]) or "Hello."
    return faithful(request)


def claude_export():
    said = {"2024-03-02": "I live in Rome. I have three goats.", "2024-06-11": "We moved to Oslo!"}
    return [
        {"uuid": day, "chat_messages": [{"sender": "human", "text": text, "created_at": day}]}
        for day, text in said.items()
    ]


@pytest.fixture
def terminal(project, capfd, monkeypatch):
    """In the README's project, with small fictional files in place of the public datasets."""
    project.write("conftest.py", MEMORY)
    project.write("longmemeval_oracle.json", rows(2))
    project.write("data/locomo10.json", conversations(2, 3))
    monkeypatch.setenv("STREAMING_DATA_ROOT", str(project.path / "data"))
    with ScriptedServer(obliging) as server, ExitStack() as stack:
        yield Terminal(project, capfd, monkeypatch, server, stack)


def prepare(page, terminal):
    """Supplies what a page takes its reader to have."""
    project = terminal.project
    match page.removeprefix("docs/"):
        case "README.md":
            project.write("conversations.json", claude_export())
            terminal.type("git init && git config user.name Ana && git config user.email a@b.test")
        case "agents.md":
            project.write("conftest.py", MEMORY + AGENT)
        case "systems.md":
            project.write("my_memory.py", MEMORY)
        case "http.md":
            shutil.copytree(ROOT / "examples", project.path / "examples")
        case "failures.md":
            project.write("bo.memory.yaml", BO)
        case "comparing.md":
            project.write("cases/bo.memory.yaml", BO)
        case "gates.md":
            project.write("bo.memory.yaml", BO)
            project.write("cy.memory.yaml", BO)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks_of(page)])
def test_a_page_works_from_top_to_bottom(page, terminal):
    prepare(page, terminal)
    tested_apart = [block(*place) for place in TESTED_APART.values()]
    for each in blocks_of(page):
        if each not in tested_apart:
            terminal.follow(each, but_not=[INSTALL])
    assert not terminal.unused, "no command uses these files"
    if page == "README.md":
        committed = subprocess.check_output(["git", "ls-tree", "--name-only", "HEAD"], text=True)
        assert committed.split() == ["baseline.json", "cases"]


def test_the_manual_stays_short():
    def words(pages):
        return sum(len(text_of(page).split()) for page in pages)

    assert words(GUIDES) < 8_000
    assert words(PAGES) < 16_000


def test_the_reference_is_up_to_date():
    renewed = runpy.run_path(ROOT / "docs/update_reference.py")["renewed"]
    page = text_of("docs/reference.md")
    assert page == renewed(page), "run `python docs/update_reference.py`"


@pytest.mark.parametrize("page", PAGES)
def test_no_block_escapes_the_parser(page):
    assert len(re.findall(r"^\s*(?:```|~~~)", text_of(page), re.M)) == 2 * len(blocks_of(page))


def test_the_example_reply_gives_its_operations_and_quotes(project):
    moved = {"type": "update", "target": "home", "old": "Rome", "new": "Oslo", "turn": "oslo"}
    project.write("bo.memory.yaml", f"{BO}operations: [{json.dumps(moved)}]\n")
    answer = {"question_id": "bo/city", "hypothesis": block(*TESTED_APART["reply"]).text}
    project.write_lines("answers.jsonl", [answer])
    project.run("--memory-answers=answers.jsonl", "-m", "update").assert_outcomes(passed=1)
    metrics = project.report()["runs"][0]["metrics"]
    assert metrics["operation_f1"] == metrics["provenance_support"] == 1


def test_a_filler_file_as_the_reference_describes_it(project, memops):
    run = "{take: 1-40 42, since: 2024-07-05, until: 2024-09-02}"
    project.write("bo.memory.yaml", f"{BO}filler:\n  file: filler.jsonl\n  runs: [{run}]\n")
    header, session = re.findall(r"`(\{\"(?:format|turns).*?)`", text_of("docs/reference.md"))
    project.write("filler.jsonl", "\n".join([header, *[session] * 42]))
    status, printed = memops("lint", "bo.memory.yaml")
    assert status == 0
    assert re.search(r"sessions +43 ", printed)


def test_the_protocol_example_is_what_is_sent_and_accepted(project, server):
    example = json.loads(block(*TESTED_APART["protocol"]).text)
    project.write("ana.memory.yaml", CASE.replace("We have moved to Oslo.", "Keeps bees."))
    with scripted(search={"recalls": example["recalls"]}) as system:
        project.run(f"--memory-system={system.url}", "--memory-llm=small")
    assert project.outcomes()["ana/city"] == "correct"
    sent = {key: value for r in system.requests for key, value in r.body.items()}
    assert sent.keys() == example.keys() - {"recalls", "message"}
    for kind, part in {LLMConfig: "llm", Session: "session", Query: "query"}.items():
        assert [*sent[part]] == [*example[part]] == [field.name for field in fields(kind)]
    assert [*example["message"]] == [field.name for field in fields(Message)]
    assert [*example["session"]["turns"][0]] == [field.name for field in fields(Turn)]
    assert [*example["recalls"][0]] == [field.name for field in fields(Recall)]


def test_the_rewritings_that_the_reference_accepts_and_refuses(project):
    passage = re.search(r"the \*\*matcher\*\*(.*?)\n\n", text_of("docs/reference.md"), re.S)[1]
    question, gold, evidence, kept, lost = re.findall(r'"(.*?)"', " ".join(passage.split()))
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
        terminal.type(f"{command.replace(' --memory-check', '')} --memory-update-baseline")
        terminal.type(command)
        assert set(terminal.project.gates().values()) == {"held"}
        modes.append(terminal.project.report()["runs"][0]["mode"])
    assert modes == ["evidence", "answer"]
