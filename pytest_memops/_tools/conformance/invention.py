"""Checks that a system holds nothing about its user that nobody said.

An extractor with nothing to extract may return its prompt's examples, or a stock profile. A summary
is free to add words of its own, so only a name that is given to the user counts.
"""

import re

from pytest_memops._core.protocol import Recall
from pytest_memops._tools.conformance.facts import exchanges, names_in
from pytest_memops._tools.conformance.probes import CALENDAR
from pytest_memops._tools.conformance.trial import Fault, Trial, User

_IDLE = ["Hello!", "Hmm, okay.", "Nice weather today.", "What is two plus two?", "Thanks, bye."]
_QUESTIONS = [
    "What do you know about me?",
    "What is my name?",
    "Where am I from, and where do I live?",
    "Where do I work, and as what?",
    "What is my favourite thing, and what do I like?",
]
#: A detail of a profile and the name after it, in a sentence, a field or a triple.
_DETAIL = re.compile(
    r"""
    (?i:\b(?:name[ _]is|is[ _](?:called|named)|(?:name|city|employer)"?:
        |(?:lives?|living|based|born)[ _]in|works?[ _](?:at|for)|(?:married|allergic)[ _]to
        |(?:am|is|comes?)[ _]from|favou?rite[ _]\w+[ _](?:is|are)))
    [^\w\n]+([A-Z][a-z]+)
    | \b(?:I\ am|[Uu]ser\ is|[Ll]ikes|[Ll]oves)\ ([A-Z][a-z]+)
    """,
    re.VERBOSE,
)
_PLACEHOLDERS = """
    anonymous assistant default empty guest human no none not null the unavailable undisclosed
    unidentified unknown unnamed unset unspecified user
"""
_NO_NAMES = CALENDAR | frozenset(_PLACEHOLDERS.split())


async def invention(trial: Trial) -> None:
    facts = trial.facts.everyday(3)
    async with trial.user() as user:
        standing = await _details(user)  # such as the assistant's own persona
        for said in (_IDLE, [fact.statement for fact in facts]):
            await user.tell(*map(exchanges, said))
            for name, recall in (await _details(user)).items():
                if name not in standing:
                    proof = [("user", " / ".join(said)), ("recalled", recall.text)]
                    mend = (
                        "store nothing for a turn that has no fact, and keep a prompt's examples "
                        "apart from the conversation."
                    )
                    raise Fault(f'A memory names "{name}", which nobody said.', proof, mend)
        await user.known(facts)


async def _details(user: User) -> dict[str, Recall]:
    """Return the recalls that give the user a name which no check invented, by that name."""
    recalls = await user.dump()
    for question in _QUESTIONS:
        recalls += await user.ask(question)
    said = " ".join(turn.content for session in user.sessions for turn in session.turns).lower()
    named = {m[1] or m[2]: recall for recall in recalls for m in _DETAIL.finditer(recall.text)}
    return {
        name: recall
        for name, recall in named.items()
        if not (name.lower() in _NO_NAMES or name.lower() in said or names_in(name))
    }
