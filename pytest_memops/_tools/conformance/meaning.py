"""Checks that a memory says what was said: its denials, doubts, people, values and characters."""

import json
import re
import unicodedata

from pytest_memops._core.protocol import Recall
from pytest_memops._scoring.values import Presence, Quantity, Value, find_value, values_in
from pytest_memops._tools.conformance.probes import (
    Probe,
    first_confused,
    is_about_it,
    keeps_own_words,
    memories_of,
    normal,
    probes,
)
from pytest_memops._tools.conformance.trial import Fault, Trial, User, nothing_found

FOR_ODD_TEXT = (
    "keep every line and character of a turn. Store it as full UTF-8, bind it in SQL, keep it out "
    "of templates, and undo any escaping on the way out."
)
FOR_FOREIGN = "store, load, send and return text as UTF-8, with no escaping left in it."
_MANGLED = "Text came back mangled."

#: How far an amount may be rounded as it is put into another unit.
_ROUNDING = 0.05


async def negation(trial: Trial) -> None:
    mend = 'keep "not", "never" and their like in what you store, even if a search ignores them.'
    await _check(trial, "negation", "A denial came back as its opposite.", mend)


async def certainty(trial: Trial) -> None:
    what = "A guess, a wish, a question or a thing of the past came back as a present fact."
    mend = 'keep words such as "might", "want to", "if" and "used to", or store nothing.'
    await _check(trial, "certainty", what, mend)


async def relatives(trial: Trial) -> None:
    what = "A fact came back as another person's, or with its parts swapped."
    await _check(
        trial, "relatives", what, "keep whom each fact is about, and who did what to whom."
    )


async def values(trial: Trial) -> None:
    mend = "keep every digit, sign, decimal point, unit and symbol as it was said."
    await _check(trial, "values", "A value came back changed.", mend)


async def odd_text(trial: Trial) -> None:
    await _check(trial, "odd-text", _MANGLED, FOR_ODD_TEXT)


async def non_english(trial: Trial) -> None:
    await _check(trial, "non-english", _MANGLED, FOR_FOREIGN, one_is_enough=True)


async def _check(
    trial: Trial, group: str, what: str, mend: str, *, one_is_enough: bool = False
) -> None:
    told = probes(trial, group)
    async with trial.user() as user:
        at_once = await _tell(trial, user, told)
        memories = await memories_of(user, told)
        if user.can_search:
            await trial.ask_a_stranger(probe.fact for probe in told)
        # A system may pass over a sentence in one script, but then it keeps one in another.
        if user.can_search and not (one_is_enough and any(memories.values())):
            awkward = [probe.fact for probe in told if probe.fact.plain]
            await user.expect(awkward, "A fact was lost or cut for the way it is written.", mend)
    suspects = []
    for probe, recalls in memories.items():
        for recall in (*at_once.get(probe, ()), *recalls):
            if _is_garbled(probe, recall):
                raise Fault(
                    _MANGLED, probe.proof(recall), mend if what == _MANGLED else FOR_FOREIGN
                )
            if _is_changed(probe, recall):
                raise Fault(what, probe.proof(recall), mend)
            if _may_be_opposite(probe, probe.fact.sentences_in(recall)):
                suspects.append((probe, recall))
    if proof := await first_confused(trial, suspects):
        raise Fault(what, proof, mend)
    if not (trial.losses or any(memories.values())):
        raise nothing_found(told[0].fact)


async def _tell(trial: Trial, user: User, told: list[Probe]) -> dict[Probe, list[Recall]]:
    """Tell each, and return its recalls before the next can take its field in a profile."""
    first, *others = told
    await user.learn([first.fact])
    if trial.is_paid_for or not user.can_search:
        await user.learn(probe.fact for probe in others)
        return {}
    recalls = {first: await user.recalls_of(first.fact)}
    for probe in others:
        await user.learn([probe.fact])
        recalls[probe] = await user.recalls_of(probe.fact)
    return recalls


def _may_be_opposite(probe: Probe, sentences: str) -> bool:
    if probe.opposite is None:
        return False
    return is_about_it(probe, sentences) and not keeps_own_words(probe, sentences)


def _is_changed(probe: Probe, recall: Recall) -> bool:
    sentences = probe.fact.sentences_in(recall)
    if probe.wrong and re.search(probe.wrong, normal(sentences), re.IGNORECASE):
        return True
    if not probe.value:
        return False
    (wanted,), given = values_in(probe.value), values_in(sentences)
    is_contradicted = find_value(wanted, given) is Presence.CONTRADICTED
    return is_contradicted and not any(_is_converted(wanted, each) for each in given)


def _is_converted(wanted: Value, given: Value) -> bool:
    if not (isinstance(wanted, Quantity) and isinstance(given, Quantity)):
        return False
    if given.unit == wanted.unit or given.unit.dimension != wanted.unit.dimension:
        return False
    return abs(given.within(wanted.unit)[0] / wanted.low - 1) < _ROUNDING


def _is_garbled(probe: Probe, recall: Recall) -> bool:
    """Return whether a memory has the probe's text with other characters in place of its own."""
    statement, text = probe.fact.statement, normal(recall.text)
    if not statement.isascii() and any(normal(form) in text for form in _misencoded(statement)):
        return True
    if not probe.exact:
        return False
    # A memory may be a JSON record, and may leave out an emoji.
    without_emoji = "".join(c for c in probe.exact if unicodedata.category(c) != "So")
    forms = probe.exact, json.dumps(probe.exact, ensure_ascii=False)[1:-1], without_emoji
    if any(normal(form) in text for form in forms):
        return False
    pieces = re.split(r"(?:\\[a-z]|[^a-z0-9])+", normal(probe.exact))
    # What is left in a gap of an escape, an entity or a wrong encoding holds no whole new word.
    gap = r"(?:[^a-z]|&\w+;|\\\w+|(?<=[a-z])[a-z](?=[a-z])|(?<![a-z])[a-z]){0,16}"
    return bool(re.search(gap.join(filter(None, pieces)), text))


def _misencoded(statement: str) -> list[str]:
    """Return what the known mistakes of encoding make of a statement's longest foreign part."""
    part = max(re.findall(r"[^\x00-\x7f]+", statement), key=len)
    forms = [part.encode().decode(codec, "replace") for codec in ("latin-1", "cp1252", "ascii")]
    forms += [json.dumps(part).strip('"'), ascii(part.encode())[2:-1]]
    forms.append(part.encode("ascii", "xmlcharrefreplace").decode())
    if len(part) > 3:  # then the statement is in another script, and nothing can be left of it
        forms += [statement.encode("ascii", way).decode() for way in ("ignore", "replace")]
    return forms
