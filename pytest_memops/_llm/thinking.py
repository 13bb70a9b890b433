"""Separates a reasoning model's answer from the thinking that comes with it."""

import re

_TAGS = r"(?:seed:|mm:)?think|thinking|thought|reasoning"
_OPENING = (
    rf"<(?:{_TAGS})>|\[THINK\]|\u25c1think\u25b7|<\|(?:begin_of_thought|START_THINKING)\|>"
    r"|(?:<\|start\|>assistant)?<\|channel\|>analysis|<\|channel>thought"
)
_CLOSING = (
    rf"</(?:{_TAGS})>|\[/THINK\]|\u25c1/think\u25b7|<\|(?:end_of_thought|END_THINKING)\|>"
    r"|<\|channel\|>final(?: ?<\|constrain\|>\w+)?<\|message\|>|assistantfinal|<channel\|>"
)
# A marker in a quotation, or in a JSON string, is only being talked about.
_QUOTATION = r"""(?<![\w\\])(?:"(?:[^"\\\n]|\\.)*+"|`[^`\n]*+`(?!`)|'[^'\s]*+')(?!\w)"""
_MARKER = re.compile(
    rf"{_QUOTATION}|(?P<line_start>^[ \t\ufeff\u200b]*+)?(?P<opening>{_OPENING})"
    rf"|(?P<closing>{_CLOSING})",
    re.IGNORECASE | re.MULTILINE,
)
#: What some models put around the answer that follows their thinking.
_WRAPPER = re.compile(
    r"\A<answer>|</answer>\Z|<\|(?:(?:begin|end)_of_solution|(?:START|END)_RESPONSE|return|end)\|>"
)


def text_of(content: object) -> str:
    """Return the text of a message's content, which is a string or a list of typed parts."""
    if isinstance(content, str):
        return content
    if isinstance(content, list):
        return "".join(map(text_of, content))
    if isinstance(content, dict) and not content.get("thought"):
        kind = content.get("type", "text")
        if kind in ("text", "input_text", "output_text", "text_delta"):
            return text_of(content.get("text"))
    return ""


def without_thinking(text: str) -> str:
    """Return what follows the model's thinking, which is nothing if that never ends.

    Some chat templates put the opening marker in the prompt, so a closing one is enough.
    """
    start, before = 0, ""
    is_thinking = is_mentioned = False
    for marker in _MARKER.finditer(text):
        if marker["opening"] and not is_thinking:
            follows_thinking = start > 0 and marker.start() - start <= 1
            if marker["line_start"] is not None or follows_thinking:
                is_thinking, before = True, text[start : marker.start()]
            else:
                is_mentioned = True
        elif marker["closing"]:
            if is_thinking or not is_mentioned or text[marker.start() - 1] == "\n":
                start = marker.end()
                if not is_thinking:
                    before = ""
            is_thinking = is_mentioned = False
    if is_thinking:
        return ""
    if start == 0:
        return text.strip()
    # A model may also give its answer first, and its reasoning after.
    return _WRAPPER.sub("", text[start:].strip()).strip() or before.strip()
