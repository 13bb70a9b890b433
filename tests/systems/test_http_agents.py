"""Agents, systems with no `search`, `restart` and `erase` over HTTP."""

import httpx
import pytest

from builders import rows
from pytest_memops import Message, Query, Recall, Reply, Scope, Session, Turn, evaluate
from pytest_memops._systems.http import wire
from pytest_memops._systems.http.client import RemoteFactory
from serving import scripted, served

SYSTEMS = """
import itertools
from pytest_memops import Recall, Reply

class Stored:
    def __init__(self, scope):
        self.file = scope.path / "heard"
        self.file.touch()
        self.restart()

    def restart(self):
        self.heard = self.file.read_text().splitlines()

    def erase(self):
        self.file.write_text("")
        self.heard = []

    def hear(self, text):
        self.heard.append(text)
        self.file.write_text("\\n".join(each for each in self.heard if "fleeting" not in each))

    def reply(self):
        return Reply(" ".join(self.heard), [Recall(h, score=float("nan")) for h in self.heard])

class Agent(Stored):
    def chat(self, message):
        if message.text == "Go on for ever.":
            return itertools.repeat("and on ")
        if message.text.endswith("?"):
            return self.reply()
        self.hear(message.text)
        return iter(["No", "ted."])

class Answerer(Stored):
    def add(self, session):
        for turn in session.turns:
            self.hear(turn.content)

    def answer(self, query):
        return self.reply()

def make(scope):
    return Answerer(scope) if scope.options else Agent(scope)
"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    file = tmp_path_factory.mktemp("served") / "served_agents.py"
    file.write_text(SYSTEMS)
    with served(f"{file}:make") as process:
        yield process.url


@pytest.mark.parametrize("option", [[], ["kind=answerer"]])
def test_a_served_system_with_no_search_is_scored_on_its_replies(project, url, option):
    project.suite(rows(2))
    report = evaluate(url, suite="suite.json", option=option)
    assert [(each.outcome, len(each.found_evidence)) for each in report.verdicts] == [
        ("correct", 1)
    ] * 2
    assert "wq0w" in report.verdicts[0].answer


def test_restart_and_erase_reach_only_their_own_scope(url, tmp_path):
    ana, bo = (RemoteFactory(url, None)(Scope(name, tmp_path)) for name in ("ana", "bo"))
    for agent in (ana, bo):
        for text in ("I keep bees.", "A fleeting thought."):
            assert agent.chat(Message(text, "c1")) == Reply("Noted.")
    asking = Message("What do I keep?", "c2")
    ana.restart()
    assert ana.chat(asking) == Reply("I keep bees.", [Recall("I keep bees.", ())])
    ana.erase()
    assert (ana.chat(asking), len(bo.chat(asking).recalls)) == (Reply("", []), 2)
    ana.close()
    bo.close()


def test_the_servers_refusals_hold_for_the_new_methods(url):
    def post(route, **message):
        return httpx.post(f"{url}/v1/{route}", json={"scope": "c", **message}, trust_env=False)

    endless = {"text": "Go on for ever.", "conversation": "c1"}
    assert {post(route).status_code for route in ("chat", "restart", "erase")} == {404}
    assert post("open").json()["methods"] == ["chat", "restart", "erase"]
    assert post("chat", message={"text": 1}).status_code == 400
    assert post("search", query={"text": "q"}).status_code == 404
    assert "had not ended" in post("chat", message=endless).json()["error"]["message"]
    assert post("close").status_code == 200


@pytest.mark.parametrize(
    ("listed", "meant"),
    [
        ("", "add search"),
        ("answer dump unknown", "add search answer dump"),
        ("add", "add search"),
        ("search", "add search"),
        ("add answer", "add answer"),
        ("chat erase", "chat erase"),
        ("add search chat", "add search chat"),
    ],
)
def test_what_a_list_of_methods_means(listed, meant):
    methods = set(meant.split())
    assert wire.methods_meant(listed.split()) == methods
    assert wire.methods_meant(wire.methods_to_list(methods)) == methods


def test_an_answer_needs_no_recalls_but_bad_ones_are_an_error(tmp_path):
    replies = iter(
        [{"answer": "a"}, {"answer": "a", "recalls": None}, {"answer": "a", "recalls": 1}]
    )
    with scripted(open={"methods": ["answer"]}, answer=lambda request: next(replies)) as server:
        system = RemoteFactory(server.url, None)(Scope("a", tmp_path))
        system.add(Session("s1", None, [Turn("t1", "tool", "tool", "A page.")]))
        assert [system.answer(Query("q")) for _ in range(2)] == [Reply("a")] * 2
        with pytest.raises(Exception, match="malformed reply"):
            system.answer(Query("q"))
        system.close()
