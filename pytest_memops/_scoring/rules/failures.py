"""Tells a system's error message from an answer. Both may say "I cannot answer"."""

import re

from pytest_memops._scoring.rules.text import plain, sentences, terms

#: An error message says what it is at its start or its end.
_END = 2000

_PART = (
    r"(?:service|server|api|backend|database|db|endpoint|model|llm|provider|gateway|upstream|network"
    r"|index|(?:memory|vector|data) (?:store|system|storage)|system|tool|search|retrieval|lookup)s?"
)
_HEADING = re.compile(
    r"\A\W{0,4}(?:[\w.]{0,60}(?:error|exception)|err|fatal|failed|failure|timeout"
    r"|erreur|fehler|错误|エラー)"
    r"(?: code)?(?: ?[-:\](]|\"? ?:| [45][0-9]{2}\b|\W{0,2}\Z)"
    r"|\A\W{0,4}(?:http\S{0,4} |status(?: code)?:? )[45][0-9]{2}\b|\A<(?:!doctype|html)"
    r"|\A\W{0,4}[45][0-9]{2}\W{1,3}(?:bad|unauthori[sz]ed|forbidden|not found|payment)"
    r"|[{,] ?\"(?:error|status)\": ?(?:\{|true|\"error\")|\{\s{0,9}\"error\": ?\"[^\"]"
    r"|traceback \(most recent call last\)"
)
_FAILURE = re.compile(
    "|".join(
        rf"\b(?:{pattern})\b"
        for pattern in [
            rf"(?<!your ){_PART}"
            r"(?: (?:is|are|was|seems?|appears?|to|be|currently|temporarily)){0,4}"
            r" (?:unavailable|not available|down|offline|overloaded|unreachable|busy|at capacity"
            r"|(?:did )?not respond(?:ing)?|failed|crashed|timed out|returned an error)",
            r"(?:request|connection|call|query|operation|authentication)(?: (?:was|has|is))?"
            r" (?:timed out|failed|refused|reset|aborted|lost)",
            r"(?:internal|server|unexpected|unknown|technical|network|connection|api|system)"
            r" (?:error|failure|issues?|problems?|difficult(?:y|ies)|outage)",
            r"(?:error|exception) (?:has )?(?:occurred|while|during)",
            r"something (?:went|has gone) wrong",
            r"(?:encountered|ran into|hit|there was|due to|because of) an? (?:\w+ )?"
            r"(?:error|exception|outage|timeout)",
            r"(?:could not|can not|unable to|failed to|trouble) (?:connect(?:ing)?"
            rf"|(?:reach|access|query|load)(?:ing)? (?:the|my) (?:\w+ )?{_PART})",
            r"(?:unable to|can not|could not) (?:process|complete) (?:your|the|this) request",
            r"failed to (?:fetch|retrieve|generate|load|search|get)",
            r"rate.?limit(?:ed|s)?|too many requests|bad gateway|gateway time.?out",
            r"(?:quota|context length|context window|token limit|deadline) (?:\w+ ){0,2}exceeded",
            r"exceed(?:ed|s) (?:\w+ ){1,3}(?:quota|context length|context window)",
            r"(?:invalid|incorrect|missing|expired) api.?key",
            r"insufficient.(?:quota|credits?|balance)",
            # Spanish, German and French, then Chinese and Japanese.
            r"(?:servicio|servidor|dienst|server|service|serveur)(?: \S+){0,3}"
            r" (?:(?:no|pas|in) ?(?:esta )?disponible|nicht (?:verfugbar|erreichbar))",
            r"(?:produjo|producido|ocurrio|ocurrido) un error",
            r"fehler aufgetreten|une erreur s?.?est",
            r"\w{0,40}(?:(?:服务器?|系统)\w{0,4}(?:不可用|错误|繁忙)"
            r"|[发出][生现]了?错误|エラーが発生"
            r"|(?:サービス|サーバー)\w{0,6}(?:利用|接続)できません)\w{0,40}",
            r"temporarily (?:unavailable|overloaded)|(?:try again|retry) (?:later|shortly|in)",
        ]
    )
)
#: What follows one of these is a topic of conversation, and not something that has just happened.
_REPORTED = re.compile(
    r"\b(?:about|regarding|whether|if|when|why|what|which|how|mention\w*|said|says?|told|discuss\w*"
    r"|described|(?:record|memory|memories|details?|information) (?:of|on)|you (?:had|have|were))\b"
)
#: A refusal, up to where it gives its cause.
_EXCUSE = re.compile(r"\b(?:can not|could not|unable to)\b.{0,200}?\b(?:because|since|(?=due to))")


def is_error_message(answer: str, question: str) -> bool:
    """Return whether the answer says that the system failed, in words that the question lacks."""
    if len(answer) > 2 * _END:
        answer = f"{answer[:_END]}\n{answer[-_END:]}"
    text = plain(answer)
    if _HEADING.search(text):
        return True
    asked = set(terms(plain(question)))
    for sentence in sentences(text):
        parts = (sentence, *_EXCUSE.split(sentence, maxsplit=1)[1:])
        own_words = "\n".join(_REPORTED.split(part, maxsplit=1)[0] for part in parts)
        if any(not asked.issuperset(terms(found)) for found in _FAILURE.findall(own_words)):
            return True
    return False
