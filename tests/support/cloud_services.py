"""Stand-ins for the makers' clouds, with the routes, limits and replies that they document.

Each is a script for a ScriptedServer. It keeps messages word for word, and ranks by shared words.
"""

from collections import defaultdict
from datetime import UTC, datetime
from itertools import count

from scripted_server import Response, bag_of_words

KEY = "mk-secret-5678"


def _ranked(memories, query, text):
    asked = bag_of_words(query)
    scores = [sum(map(float.__mul__, asked, bag_of_words(each[text]))) for each in memories]
    return sorted(zip(scores, memories, strict=True), key=lambda pair: -pair[0])


def _page(memories, number, size):
    return memories[(number - 1) * size : number * size]


class MemOSCloud:
    """A task is `running` when first asked about, and its memories appear only when it is done."""

    def __init__(self):
        self.stored, self.tasks, self._ids = defaultdict(list), {}, count()

    def __call__(self, request):
        if request.key != f"Token {KEY}":
            return Response(401, {"code": 40132, "message": f"invalid API key: {request.key}"})
        route = request.path.removeprefix("/api/openmem/v1/").replace("/", "_")
        try:
            data = getattr(self, route)(**request.body)
        except (TypeError, AssertionError) as error:
            return Response(200, {"code": 40000, "message": repr(error)})
        return Response(200, {"code": 0, "message": "ok", "data": data})

    def add_message(self, user_id, conversation_id, messages):
        assert sum(len(each["content"]) for each in messages) <= 4 * 8000
        assert all(each["role"] in ("user", "assistant") and each["content"] for each in messages)
        shared = {"conversation_id": conversation_id, "create_time": 1762674694466}
        memories = [
            {"id": str(next(self._ids)), "memory_value": each["content"], **shared}
            for each in messages
        ]
        self.tasks[task := str(next(self._ids))] = (user_id, memories, iter(["running"]))
        return {"success": True, "task_id": task, "status": "running"}

    def get_status(self, task_id):
        user, memories, states = self.tasks[task_id]
        if (status := next(states, "completed")) == "completed":
            self.stored[user] += memories
            memories.clear()
        return [{"status": status}]

    def search_memory(
        self, user_id, query, memory_limit_number=6, preference_limit_number=6, relativity=0.45
    ):
        assert memory_limit_number + preference_limit_number <= 25
        ranked = _ranked(self.stored.get(user_id, []), query, "memory_value")
        # A real embedding model gives even unrelated texts a middling score.
        scored = [{**memory, "relativity": (1 + score) / 2} for score, memory in ranked]
        found = [memory for memory in scored if memory["relativity"] >= relativity]
        facts, preferences = self._by_kind(found)
        return {
            "memory_detail_list": facts[:memory_limit_number],
            "preference_detail_list": preferences[:preference_limit_number],
        }

    def get_memory(self, user_id, page=1, size=10):
        assert size <= 50
        facts, preferences = self._by_kind(self.stored.get(user_id, []))
        return {
            "memory_detail_list": _page(facts, page, size),
            "preference_detail_list": _page(preferences, page, size) or None,
            "total": len(facts),
            "pages": -(-len(facts) // size),
        }

    def delete_memory(self, user_id):
        self.stored.pop(user_id, None)
        return {"success": True}

    def _by_kind(self, memories):
        facts = [each for each in memories if "I prefer" not in each["memory_value"]]
        others = [dict(each) for each in memories if "I prefer" in each["memory_value"]]
        return facts, [{"preference": each.pop("memory_value"), **each} for each in others]


class EverOSCloud:
    """Episodes appear only some reads after their session's flush."""

    def __init__(self):
        self.stored, self._buffers, self._late = defaultdict(list), defaultdict(list), {}

    def __call__(self, request):
        if request.key != KEY:
            return Response(401, {"error": {"message": f"invalid API key: {request.key}"}})
        try:
            data = getattr(self, request.path.removeprefix("/api/v2/memory/"))(**request.body)
        except (TypeError, AssertionError) as error:
            return Response(422, {"detail": repr(error)})
        return Response(200, {"request_id": str(request.number), "data": data})

    def add(self, session_id, messages, async_mode=True):
        assert 1 <= len(messages) <= 500
        assert all(each["timestamp"] >= 10**12 for each in messages)
        assert all(each["role"] in ("user", "assistant") for each in messages)
        self._buffers[session_id] += [] if async_mode else messages
        return {"message_count": len(messages), "status": "queued" if async_mode else "accumulated"}

    def flush(self, session_id):
        messages = self._buffers.pop(session_id, [])
        user = next((each["sender_id"] for each in messages if each["role"] == "user"), None)
        if user is None:
            return {"status": "no_extraction"}
        episodes = [
            {
                "session_id": session_id,
                "timestamp": datetime.fromtimestamp(each["timestamp"] / 1000, UTC).isoformat(),
                "subject": each["sender_name"],
                "episode": each["content"],
            }
            for each in messages
        ]
        self._late[user] = [[], [], [*sum(self._late.get(user, []), []), *episodes]]  # noqa: RUF017
        return {"status": "extracted"}

    def search(self, user_id, query, top_k=-1, include_profile=False):
        assert 1 <= top_k <= 100
        ranked = _ranked(self._episodes(user_id), query, "episode")[:top_k]
        return {"episodes": [{**each, "score": score} for score, each in ranked], "profiles": []}

    def get(self, user_id, memory_type, page=1, page_size=20):
        assert page_size <= 100
        listed = self._episodes(user_id) if memory_type == "episode" else []
        return {f"{memory_type}s": _page(listed, page, page_size), "total_count": len(listed)}

    def delete(self, user_id=None, agent_id=None):
        assert user_id or agent_id
        return {"count": len(self.stored.pop(user_id, []))}

    def _episodes(self, user):
        if self._late.get(user):
            self.stored[user] += self._late[user].pop(0)
        return self.stored.get(user, [])
