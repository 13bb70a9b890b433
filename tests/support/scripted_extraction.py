"""A model for other makers' systems. It keeps each message word for word, in the form asked for."""

import json
import re

from scripted_server import failure


def _between(text, start, end):
    return text.rpartition(start)[2].rpartition(end)[0]


def _messages(transcript, opening):
    return [text.strip() for text in re.split(opening, transcript, flags=re.M) if text.strip()]


def _mem0(prompt):
    said = _messages(
        _between(prompt, "## New Messages\n", "## Observation"), "^(?:user|assistant): "
    )
    return {"memory": [{"id": str(n), "text": text} for n, text in enumerate(said)]}


def _memos(prompt):
    transcript = re.split(r"\n(?:Conversation:|对话：)\n", prompt)[-1].rpartition("\n\n")[0]  # noqa: RUF001
    memories = [
        {"key": text[:20], "value": text, "tags": [], "memory_type": kind}
        for role, kind in (("user", "UserMemory"), ("assistant", "LongTermMemory"))
        for line in _messages(transcript, "^(?=(?:user|assistant): )")
        if line.startswith(role)
        for text in [re.sub(r"^\w+: (\[[\d :-]+\]: )?", "", line)]
    ]
    return {"memory list": memories, "summary": "A chat."}


def _themes(prompt):
    said = prompt.partition("Conversation content:\n")[2]
    return [{"theme": "chat", "keywords": [], "content": said[:300]}]


def _boundaries(prompt):
    count = len(re.findall(r"^\[\d+\] \[\d{4}-", prompt.partition("### When to split")[0], re.M))
    return {"reasoning": "", "boundaries": list(range(2, count, 2)), "should_wait": False}


def _episode(prompt):
    said = re.findall(r'"speaker": (.*?),\n\s*"content": (.*?)\n\s*}', prompt, re.DOTALL)
    return {"title": "A chat", "content": "\n".join(": ".join(turn) for turn in said)}


def _facts(prompt):
    episode = _between(prompt, '- EPISODE_TEXT: "', '"\n- TIME')
    return {"atomic_facts": {"time": "then", "atomic_fact": episode.splitlines()[:4]}}


#: Each step is known by a few words of its prompt.
STEPS = {
    "mem0": ("## New Messages", _mem0),
    "memos": ('"memory list"', _memos),
    "continuity": ("continuity detector", lambda _: "false"),
    "overview": ("meta-summary updater", lambda _: "A chat."),
    "themes": ("No more than two topics", _themes),
    "keywords": ("expert in keyword extraction", lambda _: "chat"),
    "personality": ("preference analysis assistant", lambda _: "Likes to chat."),
    "knowledge": ("knowledge extraction assistant", lambda _: "【User Private Data】\n- Chats"),
    "boundaries": ("should_wait", _boundaries),
    "facts": ("EPISODE_TEXT", _facts),
    "episode": ("Conversation start time", _episode),
    "revision": ('"operations"', lambda _: {"operations": []}),
    "profile": (
        "implicit_traits",
        lambda _: {"explicit_info": [{"description": "Likes to chat."}], "implicit_traits": []},
    ),
}


def step_of(request):
    return next((step for step, (mark, _) in STEPS.items() if mark in request.prompt), None)


def extractor(request):
    if (step := step_of(request)) is None:
        return failure(400, f"no scripted reply to: {request.prompt[:200]}")
    reply = STEPS[step][1](request.prompt)
    return reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False)
