"""Drives a reference system directly, and plays the part of its LLM."""

import json
import re
from datetime import datetime
from pathlib import Path

from pytest_memops import Query, Scope, Session, Turn


class Memory:
    def __init__(self, factory, llm=None, **options):
        self.system = factory(Scope("someone", Path(), options, llm))
        self.turns = {}
        self._sessions = 0

    def tell(self, *said, at=None):
        """Each is the user's text, or a role and a text."""
        self._sessions += 1
        name = f"s{self._sessions}"
        pairs = (("user", each) if isinstance(each, str) else each for each in said)
        turns = [Turn(f"{name}t{n}", role, role, text) for n, (role, text) in enumerate(pairs, 1)]
        self.turns |= {turn.id: turn.content for turn in turns}
        self.system.add(Session(name, at and datetime.fromisoformat(at), turns))

    def search(self, text, at=None, **limits):
        return self.system.search(Query(text, at and datetime.fromisoformat(at), **limits))

    def context(self, text, **settings):
        return "\n".join(recall.text for recall in self.search(text, **settings))

    def stored(self):
        return "\n".join(recall.text for recall in self.system.dump())


def shape(request):
    """The name of the reply that a request wants."""
    return re.findall(
        r'"title": "(\w+)", "type": "object"}$', request.body["messages"][0]["content"]
    )[0]


def _lines(request, tag):
    return [line.removeprefix("user: ") for line in request.tag(tag).splitlines() if line.strip()]


#: A model that copies what it is shown, and has no opinions.
_FAITHFUL = {
    "Extraction": lambda r: {"facts": _lines(r, "evidence")},
    "Changes": lambda r: {"changes": [{"action": "add", "text": t} for t in _lines(r, "evidence")]},
    "Boundaries": {"new_topics": []},
    "Episode": lambda r: {"episode": "It was said: " + " ".join(_lines(r, "evidence"))},
    "AtomicFacts": lambda r: {
        "facts": re.split(r"(?<=\.) ", r.tag("memory").removeprefix("It was said: "))
    },
    "Prospects": {"foresight": []},
    "Summary": lambda r: {"summary": "In sum: " + " ".join(_lines(r, "memory"))[-2000:]},
    "Profile": {"facts": [], "traits": [], "states": [], "conflicts": []},
    "Ranking": {"helpful": []},
    "Sufficiency": {"found": "all", "missing": "", "sufficient": True},
    "Forgetting": {"erase": []},
}


class Scribe:
    """A script for the server. Each reply is a value or a function, by the name of its shape."""

    def __init__(self, **replies):
        self.replies = _FAITHFUL | replies
        self.requests = []

    def __call__(self, request):
        self.requests.append(request)
        reply = self.replies[shape(request)]
        reply = reply(request) if callable(reply) else reply
        return json.dumps(reply) if isinstance(reply, dict) else reply

    def asked(self, name):
        return [request for request in self.requests if shape(request) == name]
