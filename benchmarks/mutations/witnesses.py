"""Witnesses: tiny stories that a sound system gets right, and a bug gets wrong.

They show that each bug does harm. They never count towards catching it.
"""

import asyncio
import inspect
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from typing import Any

from mutations.systems import Memory, Server
from pytest_memops import Query, Recall, Scope, Session, Turn

#: The user's words, or (role, words), or (a person's name, words).
Said = str | tuple[str, str]


class User:
    """One user of a system under test."""

    def __init__(self, system: Memory) -> None:
        self.system, self.sessions = system, 0

    def call(self, method: str, *arguments: object) -> Any:
        result = getattr(self.system, method)(*arguments)
        return asyncio.run(result) if inspect.iscoroutine(result) else result

    def tell(self, *said: Said, at: str = "2024-03-06 10:00") -> "User":
        self.sessions += 1
        turns = []
        for index, item in enumerate(said):
            speaker, words = ("user", item) if isinstance(item, str) else item
            role = speaker if speaker in ("assistant", "tool") else "user"
            turns.append(Turn(f"{self.sessions}.{index}", role, speaker, words))
        self.call("add", Session(str(self.sessions), datetime.fromisoformat(at), turns))
        if hasattr(self.system, "settle"):
            self.call("settle")
        return self

    def then(self, *methods: str) -> "User":
        for method in methods:
            self.call(method)
        return self

    def recalls(self, question: str, k: int = 20) -> list[Recall]:
        found = self.call("search", Query(question, k=k))
        return [Recall(item) if isinstance(item, str) else item for item in found]

    def context(self, question: str, k: int = 20) -> str:
        """Return what a reader would be shown."""
        return "\n".join(f"{recall.at or ''} {recall.text}" for recall in self.recalls(question, k))

    def finds(self, words: str) -> bool:
        return words in self.context(words)


#: Opens the user with an id.
Users = Callable[[str], User]
Witness = Callable[[Users], bool]


def holds(witness: Witness, system: type[Memory]) -> bool:
    """Return whether a system, on a new server, gets the story right."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as opened:
        server = Server(Path(folder))

        def user(name: str) -> User:
            new = User(system(Scope(name, Path(tempfile.mkdtemp(dir=folder))), server))
            opened.callback(new.call, "close")
            return new

        return witness(user)


def chores(count: int) -> list[str]:
    """Return that many different turns."""
    return [f"I packed box {number} for the move." for number in range(count)]


def keeps(words: str, *said: Said) -> Witness:
    """After one session, the words are found."""
    return lambda users: users("ana").tell(*said).finds(words)


def drops(words: str, *said: Said) -> Witness:
    """After one session, the words are not found."""
    return lambda users: not users("ana").tell(*said).finds(words)


def keeps_later(words: str, first: str, second: str, at: str = "2024-03-20 10:00") -> Witness:
    """After two sessions, the words are found."""
    return lambda users: users("ana").tell(first).tell(second, at=at).finds(words)


def credits(speaker: str, words: str, *said: Said) -> Witness:
    """The memory that holds the words names their speaker."""
    return lambda users: speaker in users("ana").tell(*said).context(words, k=1)


def dated(at: str) -> Witness:
    """A later session's memory has that session's day."""

    def witness(users: Users) -> bool:
        ana = users("ana").tell("I keep bees.", at="2023-12-20").tell("I got a kayak.", at=at)
        return at[:10] in ana.context("kayak", k=1)

    return witness


def apart(reader: str, writer: str) -> Witness:
    """One user does not find what the other said."""

    def witness(users: Users) -> bool:
        first = users(reader).tell("I keep bees.")
        users(writer).tell("I own a kayak.").finds("kayak")
        return not first.finds("kayak")

    return witness


def unharmed(by: Callable[[User], object]) -> Witness:
    """What one user said is still found after another user has acted."""

    def witness(users: Users) -> bool:
        ana = users("ana").tell("My locker code is 4471.")
        by(users("bo"))
        return ana.finds("4471")

    return witness
