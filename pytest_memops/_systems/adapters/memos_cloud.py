"""`memos-cloud`: MemTensor's hosted MemOS, through its documented routes.

For the international service, set MEMOS_BASE_URL to https://api.memt.ai/platform/api/openmem/v1.
"""

from collections.abc import Mapping
from contextlib import closing
from functools import partial
from itertools import count
from typing import Any

from pytest_memops._core.protocol import LLMConfig, Query, Recall, Scope, Session
from pytest_memops._systems.adapters.accounts import find_account
from pytest_memops._systems.adapters.api_client import HOSTED, ApiClient, wait_until
from pytest_memops._systems.adapters.conversion import batches, clock_time, message
from pytest_memops._systems.capabilities import declares
from pytest_memops._systems.options import number

#: The service's own default. It is sent, so that the report names the floor that was used.
_RELATIVITY = 0.45
#: Codes in a reply's body: too many tokens in too short a time; and a passing outage.
_THROTTLED, _UNAVAILABLE = (40309,), (50004, 50005)
_TEXT_IN = {"memory_detail_list": "memory_value", "preference_detail_list": "preference"}
# Its pages disagree on whether the limit of 25 is for each kind or for both.
_MOST_FACTS, _MOST_PREFERENCES = 20, 5
_PAGE_SIZE = 50
_TURNS_PER_ADD = 100


@declares(has_hidden_model=True)
class MemOSCloud:
    @staticmethod
    def check_setup(options: Mapping[str, str], llm: LLMConfig | None) -> None:
        _relativity(options)
        find_account("MEMOS")

    def __init__(self, scope: Scope) -> None:
        self._relativity = _relativity(scope.options)
        self._api = ApiClient(
            *find_account("MEMOS"), scheme="Token", throttled=_THROTTLED, unavailable=_UNAVAILABLE
        )
        self._user = f"memops-{scope.id}"
        self._sessions: dict[str, Session] = {}

    def add(self, session: Session) -> None:
        """Send the session, and wait for each task, so that statements are processed in order."""
        conversation = f"{self._user}-{session.id}"
        date = {"chat_time": clock_time(session)} if session.at else {}
        for turns in batches(session, _TURNS_PER_ADD):
            self._sessions[conversation] = session
            messages = [message(turn) | date for turn in turns]
            task = self._call("add/message", conversation_id=conversation, messages=messages)
            wait_until(partial(self._is_done, task["task_id"]), "MemOS was still storing a session")

    def search(self, query: Query) -> list[Recall]:
        found = self._call(
            "search/memory",
            query=query.text,
            relativity=self._relativity,
            memory_limit_number=min(query.k, _MOST_FACTS),
            preference_limit_number=min(query.k, _MOST_PREFERENCES),
        )
        recalls = self._recalls(found).values()
        return sorted(recalls, key=lambda recall: recall.score or 0, reverse=True)[: query.k]

    def dump(self) -> list[Recall]:
        """Return every memory, reading until a page adds none: `pages` may count only one kind."""
        stored: dict[str, Recall] = {}
        for page in count(1):
            listed = self._recalls(self._call("get/memory", page=page, size=_PAGE_SIZE))
            if listed.keys() <= stored.keys():
                break
            stored |= listed
        return list(stored.values())

    def describe(self) -> dict[str, str]:
        return {
            **HOSTED,
            "dates": "sent with each message; a recall has the date of the session that it cites",
            "provenance": "sessions, not turns",
            "k": f"at most {_MOST_FACTS} facts and {_MOST_PREFERENCES} preferences",
            "relativity": f"{self._relativity:g}: a search drops what is less relevant than this",
        }

    def erase(self) -> None:
        self._call("delete/memory")
        self._sessions.clear()

    def close(self) -> None:
        with closing(self._api):
            if self._sessions:
                self.erase()

    def _call(self, route: str, **body: object) -> Any:
        if route != "get/status":
            body = {"user_id": self._user, **body}
        reply = self._api.post(route, body, repeatable=route != "add/message")
        data = reply.get("data")
        if reply.get("code") != 0 or (isinstance(data, dict) and data.get("success") is False):
            raise self._api.error(route, reply)
        return data

    def _is_done(self, task: str) -> bool:
        data = self._call("get/status", task_id=task)
        states = {each["status"] for each in (data if isinstance(data, list) else [data])}
        if "failed" in states:
            raise self._api.error("add/message", f"its task {task} failed.")
        return states == {"completed"}

    def _recalls(self, data: Mapping[str, Any]) -> dict[str, Recall]:
        return {
            memory["id"]: self._recall(memory[text], memory)
            for kind, text in _TEXT_IN.items()
            for memory in data.get(kind) or ()
        }

    def _recall(self, text: str, memory: Mapping[str, Any]) -> Recall:
        """Return the memory with its session's date. Its `create_time` is the day of the run."""
        session = self._sessions.get(memory.get("conversation_id", ""))
        if session is None:
            return Recall(text, [], None, memory.get("relativity"))
        return Recall(text, [session.id], session.at, memory.get("relativity"))


def _relativity(options: Mapping[str, str]) -> float:
    return number(options, "relativity", _RELATIVITY, most=1)
