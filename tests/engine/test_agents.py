"""Systems with no `search`: agents that are only talked to, and memories that only answer."""

import re
import socket
import threading

import pytest

from builders import CASE
from pytest_memops import InputError, Recall, Reply, evaluate

MORE = """\
  - id: praise
    ability: extraction
    question: What did you say of my part of town?
    answer: It is fine
    evidence: fine
  - id: pet
    ability: abstention
    question: What is my dog called?
"""
AGENT = """
class Mine:
    def __init__(self, scope):
        log("open")
        self.heard = []

    def chat(self, message):
        log(message.text)
        if not message.text.endswith("?"):
            self.heard += [] if os.environ.get("LOSE", "-") in message.text else [message.text]
            return "Noted."
        return "I do not know." if "dog" in message.text else self.heard[-1]
"""


class Echo:
    """Answers every question with the last thing that it was told."""

    def __init__(self, scope):
        self.heard = []

    def chat(self, message):
        if message.text.endswith("?"):
            return self.reply(self.heard[-1])
        self.heard.append(message.text)
        return "Noted."

    def reply(self, text):
        return text


@pytest.fixture(autouse=True)
def _case(project):
    project.write("ana.memory.yaml", CASE.replace("town.\n", "town.\n        id: fine\n") + MORE)


def verdicts(system, **options):
    return {
        each.question_id.removeprefix("ana/"): each for each in evaluate(system, **options).verdicts
    }


def test_an_agent_is_scored_on_its_answers_with_no_option(project):
    project.system(AGENT)
    assert project.run("--memory-system=mine").ret == 0
    assert project.outcomes() == {
        "ana/city": "correct",
        "ana/earlier": "correct",
        "ana/pet": "correct",
        "ana/praise": "skipped",
    }
    (run,) = project.report()["runs"]
    assert (run["mode"], run["reader"], run["judge"]) == ("answer", "system", "rules")
    assert "own assistant turns" in project.verdicts()[-1]["reason"]
    assert {verdict["context_tokens"] for verdict in project.verdicts()} == {None}


def test_a_wrong_answer_is_shown_with_its_evidence(project, monkeypatch):
    project.system(AGENT)
    monkeypatch.setenv("LOSE", "moved")
    result = project.run("--memory-system=mine", "-v")
    result.stdout.fnmatch_lines(["answer: *I live in Rome*", "evidence: *We have moved to Oslo."])
    result.stdout.no_fnmatch_line("*every question one answer*")


def test_one_answer_to_every_question_is_pointed_out(project):
    project.system(AGENT.replace('"I do not know." if', '"Sorry." if True or'))
    result = project.run("--memory-system=mine")
    result.stdout.fnmatch_lines(['Warning: mine gave every question one answer, "Sorry."*'])


def test_no_variable_vanishes_while_a_system_works_ahead(project):
    hook = """
def pytest_runtest_logfinish():
    log(f"finished {'PYTEST_CURRENT_TEST' in os.environ}")
"""
    project.system(AGENT + hook)
    project.run("--memory-system=mine")
    seen = [event.split()[1] for event in project.events() if event.startswith("finished")]
    assert seen == ["True", "True", "True", "False"]


def test_the_dry_run_counts_the_calls_of_the_checks(project):
    project.system(AGENT.replace("self.heard[-1]", '" ".join(self.heard)'))
    checks = "--memory-system=mine", "--memory-check", "-k", "found or isolated"
    estimate = project.run(*checks, "--memory-dry-run")
    assert (estimate.ret, project.events()) == (0, [])
    assert "PASSED: 2 checks passed." in project.run(*checks).outlines[-3:]
    calls = sum(event != "open" for event in project.events())
    (counted,) = re.findall(r"only chat\(\) gets about (\d+) calls", estimate.stdout.str())
    assert int(counted) == pytest.approx(calls, rel=0.1)


def test_each_session_and_each_question_is_a_conversation_that_no_other_user_has(project):
    project.write("bo.memory.yaml", CASE)
    sent = []

    class Listener(Echo):
        def chat(self, message):
            sent.append(message)
            return "Hm."

    evaluate(Listener, concurrency=1)
    assert [(each.text[:9], each.at and each.at.month) for each in sent[:3]] == [
        ("I live in", 3),
        ("Which caf", None),
        ("We have m", 6),
    ]
    assert len({each.conversation for each in sent}) == len(sent) == 9


def test_questions_are_asked_in_the_order_of_the_file_however_tests_are_shuffled(project):
    project.system(AGENT + "\ndef pytest_collection_modifyitems(items):\n    items.reverse()\n")
    project.run("--memory-system=mine")
    asked = [event for event in project.events() if event.endswith("?")]
    assert asked == ["Which café is near me?", "Where do I live?", "What is my dog called?"]


def test_an_agent_is_gated_beside_a_memory(project, monkeypatch):
    project.system(AGENT)
    gated = "--memory-system=mine,notebook", "--memory-baseline=base.json"
    assert project.run(*gated, "--memory-update-baseline").ret == 0
    assert project.run(*gated, "--memory-min=mine:abstention=1").ret == 0
    assert [run["mode"] for run in project.report()["runs"]] == ["answer", "evidence"]
    monkeypatch.setenv("LOSE", "moved")
    assert project.run(*gated).ret == 1


def test_a_baseline_of_single_attempts_by_a_model_suggests_repeats(project, server):
    update = "--memory-system=rag", "--memory-reader=m", "--memory-baseline=base.json"
    for repeats in ([], ["--memory-repeats=2"]):
        result = project.run(*update, "--memory-update-baseline", *repeats)
        assert ("each question was asked once" in result.stdout.str()) == (not repeats)


def test_a_gate_that_fits_only_an_agent_is_refused_before_a_memory_is_opened(project):
    result = project.run("--memory-system=notebook", "--memory-min=abstention=1")
    assert (result.ret, project.events()) == (4, [])
    result.stderr.fnmatch_lines(["*evidence mode scores no abstention*"])


def test_an_agent_that_cannot_be_made_is_an_outage_against_its_baseline(project):
    evaluate({"mine": Echo}, baseline="base.json", update_baseline=True)
    assert evaluate({"mine": lambda scope: 1 / 0}, baseline="base.json").status == "invalid"


def test_an_agent_is_told_the_real_cause_of_a_refusal():
    evaluate(Echo, baseline="base.json", update_baseline=True)
    with pytest.raises(InputError, match=r"other settings: top-k was 20, now 5\."):
        evaluate(Echo, baseline="base.json", top_k=5)
    with pytest.raises(InputError, match="no gate of this run can trip"):
        evaluate(Echo, baseline="base.json", max_drop=1)


def test_the_recalls_of_a_reply_feed_the_evidence_and_the_blame():
    class Citing(Echo):
        def reply(self, text):
            return Reply("Paris.", [Recall(text)])

    city = verdicts(Citing, diagnose=True)["city"]
    assert (city.outcome, city.blame) == ("wrong", "application")
    assert city.found_evidence == ["We have moved to Oslo."]


def test_with_no_recalls_a_dump_can_still_show_what_was_never_stored():
    class Deaf(Echo):
        def reply(self, text):
            return "Paris."

        def dump(self):
            return self.heard[:1]

    found = verdicts(Deaf, diagnose=True)
    assert (found["city"].blame, found["earlier"].blame) == ("formation", "unknown")
    assert found["city"].missed_evidence == []


def test_a_memory_that_only_answers_is_given_whole_sessions():
    class Answering:
        def __init__(self, scope):
            self.said = []

        async def add(self, session):
            self.said += [turn.content for turn in session.turns]

        async def answer(self, query):
            return self.said[1] if "you say" in query.text else self.said[-1]

    found = verdicts(Answering)
    assert found["city"].outcome == found["praise"].outcome == "correct"


def test_a_streamed_reply_is_joined():
    class Streaming(Echo):
        def reply(self, text):
            yield from text

    assert verdicts(Streaming)["city"].answer == "We have moved to Oslo."


def test_an_agent_that_can_be_searched_is_scored_on_its_evidence():
    class Searchable(Echo):
        def search(self, query):
            return self.heard

    assert evaluate(Searchable).runs[0].mode == "evidence"
    assert verdicts(Searchable, reader="system")["city"].answer == "We have moved to Oslo."


@pytest.mark.parametrize(
    ("methods", "cause"),
    [
        ({"chat": lambda self, message: None}, "returned NoneType, not a string or a Reply"),
        ({"add": lambda self, session: None}, "has add and search, or add and answer, or chat"),
    ],
)
def test_what_is_no_agent_is_an_error_and_no_score(methods, cause):
    report = evaluate({"mine": lambda scope: type("Mine", (), methods)()})
    assert report.status == "invalid"
    assert cause in report.problems[0]


def test_a_judge_with_no_endpoint_is_named(monkeypatch):
    monkeypatch.setenv("JUDGE_MODEL", "small")
    assert "the judge small needs LLM_BASE_URL" in evaluate(Echo).problems[0]


def test_a_run_that_reached_no_model_says_so(project, server):
    said = "*the cache answered * to a model*"
    project.run("--memory-system=rag", "--memory-reader=m").stdout.no_fnmatch_line(said)
    project.run("--memory-system=rag", "--memory-reader=m").stdout.fnmatch_lines([said])


def test_the_dry_run_counts_the_calls_that_an_agent_then_gets(project):
    project.system(AGENT)
    result = project.run("--memory-system=mine", "--memory-dry-run")
    assert project.events() == []
    result.stdout.fnmatch_lines(["*it gets 5 calls: 2 to feed the histories and 3 to ask*"])
    project.run("--memory-system=mine")
    assert len(project.events()) == 1 + 5


@pytest.mark.parametrize(("head", "is_counted"), [(b"HTTP/1.1 200 OK", False), (b"GET / ", True)])
def test_a_server_in_this_process_is_not_the_systems_use_of_the_network(head, is_counted):
    searching, sent = threading.Event(), threading.Event()

    class Waiting(Echo):
        def search(self, query):
            searching.set()
            sent.wait(10)
            return self.heard

    def send():
        searching.wait(10)
        one, other = socket.socketpair()
        with one, other:
            one.sendall(head)
            one.sendall(b"the body")
        sent.set()

    threading.Thread(target=send).start()
    assert any(each.used_network for each in evaluate(Waiting).verdicts) == is_counted
