"""The conversations that ChatGPT and Claude export, each a tree of edits and retries."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime

from pytest_memops._datasets.logs.messages import (
    Fields,
    Message,
    Omitted,
    fields_of,
    items_of,
    read_message,
    time_of,
)

#: ChatGPT marks its citations with characters of private use.
_CITATION = re.compile(" ?\ue200(?:file)?cite\ue202[^\ue200\ue201]*\ue201")
_SPOKEN = ("text", "multimodal_text")


def chatgpt_messages(conversation: Fields) -> Iterator[Message]:
    nodes = {key: fields_of(node) for key, node in conversation["mapping"].items()}
    messages = {key: fields_of(node.get("message")) for key, node in nodes.items()}
    parents = {key: str(node.get("parent")) for key, node in nodes.items()}
    kept, replaced = _split_at_branch(messages, parents, conversation.get("currentnode"))
    for message in kept:
        yield from _chatgpt_message(message)
    yield from replaced


def _chatgpt_message(message: Fields) -> Iterator[Message]:
    role = fields_of(message.get("author")).get("role")
    content, metadata = fields_of(message.get("content")), fields_of(message.get("metadata"))
    kind = content.get("contenttype", "text")
    is_hidden = metadata.get("isvisuallyhiddenfromconversation") or kind not in _SPOKEN
    if role == "system" or str(kind).endswith("editable_context"):
        yield Message(Omitted.SYSTEM)
    elif role == "assistant" and message.get("recipient") not in (None, "all"):
        yield Message(Omitted.TOOL_CALL)
    elif role != "tool" and (is_hidden or message.get("channel") == "analysis"):
        yield Message(Omitted.REASONING)
    else:
        said = content.get("parts") or content.get("text") or content.get("result")
        for each in read_message({"role": role, "content": said, "at": message.get("createtime")}):
            yield each._replace(text=_CITATION.sub("", each.text))


def claude_messages(conversation: Fields) -> Iterator[Message]:
    listed = [fields_of(each) for each in conversation["chatmessages"]]
    keys = [str(message.get("uuid") or number) for number, message in enumerate(listed)]
    # Older exports name no parents, and so are one branch.
    parents = {
        key: str(message.get("parentmessageuuid") or before)
        for key, before, message in zip(keys, [None, *keys], listed, strict=False)
    }
    messages = dict(zip(keys, listed, strict=True))
    kept, replaced = _split_at_branch(messages, parents, conversation.get("currentleafmessageuuid"))
    for message in kept:
        for attachment in map(fields_of, items_of(message.get("attachments"))):
            yield Message("tool", str(attachment.get("extractedcontent") or ""), time_of(message))
        # `text` repeats `content`, with the reasoning run into it.
        yield from read_message(message | {"content": message.get("content") or None})
    yield from replaced


def _split_at_branch(
    messages: Mapping[str, Fields], parents: Mapping[str, str], leaf: object
) -> tuple[list[Fields], list[Message]]:
    """Return the messages that lead to the leaf, or else to the newest, and the others omitted."""
    key = str(leaf)
    if messages and key not in messages:
        leaves = set(messages) - set(parents.values()) or set(messages)
        key = max(
            (k for k in reversed([*messages]) if k in leaves), key=lambda k: _sent(messages[k])
        )
    branch: dict[str, Fields] = {}
    while key in messages and key not in branch:
        branch[key] = messages[key]
        key = parents[key]
    replaced = [Message(Omitted.BRANCH) for k, each in messages.items() if each and k not in branch]
    return [*filter(None, reversed(branch.values()))], replaced


def _sent(message: Fields) -> datetime:
    return (time_of(message) or datetime.min).replace(tzinfo=None)
