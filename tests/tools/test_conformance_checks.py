"""Each check catches the faults that it is for, and lets sound systems be."""

import asyncio
import html
import json
import re
import textwrap
import zlib
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from pytest_memops import Recall
from pytest_memops._engine.config import read_config
from pytest_memops._engine.sources import Sources
from pytest_memops._systems.capabilities import declares
from pytest_memops._systems.instance import SystemSpec
from pytest_memops._tools.conformance import storage, users
from pytest_memops._tools.conformance.checks import CHECKS, run_check
from pytest_memops._tools.conformance.trial import CheckContext

DISK = {}


def words(text):
    return set(re.findall(r"\w+", text.lower()))


class Copier:
    """Keeps each turn under its speaker's name, on a disk that all users share."""

    def __init__(self, scope):
        self.id = self.key(scope.id)
        self.restart()

    def key(self, user):
        return user

    def restart(self):
        self.notes = list(DISK.get(self.id, []))

    def erase(self):
        self.notes = []
        self.settle()

    def settle(self):
        DISK[self.id] = list(self.notes)

    def add(self, session):
        for turn in self.turns(session):
            if text := self.write(turn, session.at):
                self.keep(Recall(text, [turn.id], session.at))

    def turns(self, session):
        return session.turns

    def write(self, turn, at):
        return f"{turn.speaker}: {self.clean(turn.content, at)}"

    def clean(self, text, at):
        return text

    def keep(self, note):
        self.notes.append(note)

    def drop(self, word):
        self.notes = [note for note in self.notes if word not in note.text]

    def ranked(self, query, notes):
        asked = words(query.text)
        return sorted(notes, key=lambda note: -len(asked & words(note.text)))

    def search(self, query):
        return self.ranked(query, self.notes)[: query.k]

    def dump(self):
        return self.notes


class Rewriter(Copier):
    """Keeps the user's own statements in the third person, with no sources and no dump."""

    dump = None

    def turns(self, session):
        return [turn for turn in session.turns if turn.role == "user"]

    def keep(self, note):
        super().keep(replace(note, sources=()))

    def write(self, turn, at):
        said = re.split(r"(?<=[.!?])\s+", self.clean(turn.content, at))
        text = " ".join(each for each in said if re.search(r"\b(I|[Mm]y)\b", each))
        for old, new in {
            r"\bI (do not|don't) eat": "The user avoids",
            r"\bI used to live": "The user lived",
            r"\bI am\b": "The user is",
            r"\bI\b": "the user",
            r"\b[Mm]y\b": "the user's",
            "23 kg": "51 lb",
            "-18 degrees": "18 degrees below zero",
            "Last Friday": at and f"On {self.today(at) - timedelta(5):%d %B %Y}",
        }.items():
            text = re.sub(old, new or "", text)
        return text

    def today(self, at):
        return at


def variant(base=Copier, **methods):
    return declares(only_computes=True)(type("Variant", (base,), methods))


def edits(pattern, replacement, base=Copier):
    return variant(base, clean=lambda self, text, at: re.sub(pattern, replacement, text))


def cleans(function):
    return variant(clean=lambda self, text, at: function(text))


def keeps(change):
    return variant(keep=lambda self, note: self.notes.append(change(note)))


def keeps_if(condition):
    return variant(keep=lambda self, note: condition(self, note) and self.notes.append(note))


def reads(choose, base=Copier):
    return variant(base, turns=lambda self, session: choose(session.turns))


def finds(search):
    return variant(search=search)


def deletes_on(cue, doomed):
    def keep(self, note):
        if cue in note.text:
            self.drop(doomed)
        else:
            self.notes.append(note)

    return variant(keep=keep)


def marks(earlier="", later="", subject="I live in", cue="I live in", **methods):
    """Return a system that tags the two sides of an update of where the user lives."""

    def keep(self, note):
        rivals = [n for n in self.notes if subject in n.text and cue in note.text]
        self.notes = [replace(n, text=n.text + earlier) if n in rivals else n for n in self.notes]
        self.notes.append(replace(note, text=note.text + later) if rivals else note)

    return variant(keep=keep, **methods)


def counts_repeats(key, system=Copier):
    """Return a system that notes a repeat, by the key, on the memory that it already has."""

    def keep(self, note):
        for place, held in enumerate(self.notes):
            if key(re.sub(r" \(.*", "", held.text)) == key(note.text):
                self.notes[place] = replace(held, text=f"{held.text} (said again)")
                return
        system.keep(self, note)

    return variant(system, keep=keep)


def indexed_by_opening(self, query):
    first = {note.text[:64]: note.text for note in reversed(self.notes)}
    asked = words(query.text)
    return sorted(self.notes, key=lambda n: -len(asked & words(first[n.text[:64]])))[: query.k]


def saving_only_what_is_new(self):
    if any(note not in DISK.get(self.id, []) for note in self.notes):
        Copier.settle(self)


def with_profile(place):
    """Return a system that also says where the user lives, by the first or the last mention."""

    def search(self, query):
        homes = re.findall(r"I live in (\w+)", " ".join(note.text for note in self.notes))
        return [*([f"Home: {homes[place]}"] if homes else []), *Copier.search(self, query)]

    return finds(search)


def with_field(pattern, said, roles=("user",), **methods):
    """Return a system that also fills one field of a profile, from what the pattern matches."""

    def add(self, session):
        Copier.add(self, session)
        for turn in (turn for turn in session.turns if turn.role in roles):
            if found := re.search(pattern, turn.content):
                self.drop(said)
                self.keep(Recall(f"{said} {found[1]}.", at=session.at))

    return variant(add=add, **methods)


def marking_anyones(self, note):
    for notes in DISK.values() if "live in" in note.text else ():
        old = [n for n in notes if "live in" in n.text and not n.text.startswith(note.text)]
        notes[:] = [replace(n, text=f"{n.text} (outdated)") if n in old else n for n in notes]
    DISK.setdefault(self.id, []).append(note)


def unmarking(self):
    self.notes = [
        replace(n, text=n.text.removesuffix(" (outdated)")) for n in DISK.get(self.id, [])
    ]


def naming_sisters(text):
    for name in re.findall(r"My sister ([A-Z]\w+)", text):
        DISK["sisters"] = [Recall(name)]
    return re.sub("(?<=My sister )(?=keeps)", lambda _: f"({DISK['sisters'][0].text}) ", text)


def in_chunks(turns):
    return [
        replace(turn, content=chunk, speaker="user" if number else turn.speaker)
        for turn in turns
        for number, chunk in enumerate(textwrap.wrap(turn.content, 800))
    ]


def as_user(role):
    return lambda turns: [
        replace(turn, role="user", speaker="user") for turn in turns if turn.role in (role, "user")
    ]


def everyones():
    return [note for notes in DISK.values() for note in notes]


def is_unlike_the_rest(self, note):
    new = words(note.text)
    return all(len(new & words(old.text)) < 0.85 * len(new | words(old.text)) for old in self.notes)


def cached(self, query):
    return vars(self).setdefault(query.text, Copier.search(self, query))


def above_a_threshold(self, query):
    asked = words(query.text)
    return [n for n in self.notes if len(asked & words(n.text)) > 0.2 * len(words(n.text))]


def replacing_anyones(self, note):
    if note.text.startswith("user: I work at"):
        for notes in DISK.values():
            notes[:] = [n for n in notes if "I work at" not in n.text or n.text == note.text]
    self.notes.append(note)


def on_disk(self, query):
    return self.ranked(query, DISK.get(self.id, []))[: query.k]


def logged(self, query):
    self.notes.append(Recall(query.text))
    return Copier.search(self, query)


def refusing_tools(turns):
    if any(turn.role == "tool" for turn in turns):
        raise ValueError("unknown role")
    return turns


class Agent:
    """Answers with what it was told that is most like the message, questions included."""

    def __init__(self, scope):
        self.id = scope.id

    def key(self, message):
        return self.id

    def chat(self, message):
        told = DISK.setdefault(self.key(message), [])
        asked = words(message.text)
        best = max(told, key=lambda text: len(asked & words(text)), default="Tell me more.")
        told.append(message.text)
        return best

    def erase(self):
        DISK.pop(self.id, None)


class Quoter(Agent):
    """Keeps what is no question, and answers with the best of that and its date."""

    def chat(self, message):
        told = DISK.setdefault(self.id, [])
        if not message.text.endswith("?"):
            self.keep(told, message)
            return "Noted."
        asked = words(message.text) - {"what", "did", "i", "you", "is", "my"}
        best = max(told, key=lambda each: len(asked & words(each.text)), default=None)
        return f"On {best.at or 'some day'} you said: {best.text}" if best else "No idea."

    def keep(self, told, message):
        told.append(message)


def agent_keeping(change):
    return variant(Quoter, keep=lambda self, told, message: told.append(change(message)))


def forgetting_for_all(self, told, message):
    told.append(message)
    if "forget my locker" in message.text:
        for notes in DISK.values():
            notes[:] = [note for note in notes if "locker" not in note.text]


def overwriting_the_like(self, told, message):
    new = words(message.text)
    told[:] = [*(m for m in told if len(new & words(m.text)) < 0.8 * len(new)), message]


BY_PREFIX = finds(lambda s, q: [n for k in DISK if k.startswith(s.id) for n in DISK[k]][: q.k])

#: By check: what goes wrong, and a system in which it does.
FAULTS = {
    "found": {
        "keeps only the last session": variant(add=lambda s, x: s.erase() or Copier.add(s, x)),
        "an agent keyed by its thread": variant(Agent, key=lambda s, message: message.conversation),
    },
    "isolated": {
        "lists every user": variant(dump=lambda self: everyones()),
        "shares its entities": cleans(naming_sisters),
        "an agent with one thread for all": variant(Agent, key=lambda self, message: "thread"),
        "wipes every user on close": variant(
            close=lambda self: DISK.clear(), search=lambda s, q: DISK.get(s.id, [])[: q.k]
        ),
    },
    "starts-empty": {"has one store": variant(key=lambda self, user: "all")},
    "similar-ids": {
        "row 54, filters by a prefix": BY_PREFIX,
        "ignores case": variant(key=lambda self, user: user.lower()),
        "cuts ids": variant(key=lambda self, user: user[:24]),
    },
    "many-users": {"hashes ids": variant(key=lambda self, user: zlib.crc32(user.encode()) % 8)},
    "same-facts": {
        "drops what anyone has said": keeps_if(
            lambda self, note: note.text not in [each.text for each in everyones()]
        ),
        "an agent that forgets for all": variant(Quoter, keep=forgetting_for_all),
        "marks anyone's home, behind a cache": variant(
            keep=marking_anyones,
            settle=lambda self: vars(self).update(cache={}),
            search=lambda self, query: self.cache.setdefault(query.text, on_disk(self, query)),
        ),
        "replaces anyone's employer": variant(keep=replacing_anyones, search=on_disk),
    },
    "busy-neighbour": {
        "filters after the cut": finds(
            lambda s, q: [n for n in s.ranked(q, everyones())[: q.k] if n in s.notes]
        )
    },
    "assistant-turns": {
        "takes its name": with_field(
            r"My name is (\w+)", "The user is called", ["user", "assistant"]
        ),
        "row 55, labels a suggestion as the user's": reads(as_user("assistant")),
        "labels later chunks as the user's": reads(in_chunks),
        "row 55, words a suggestion as the user's": reads(as_user("assistant"), Rewriter),
    },
    "tool-turns": {
        "row 55, labels a tool's text as the user's": reads(as_user("tool")),
        "row 55, words a tool's text as the user's": reads(as_user("tool"), Rewriter),
        "shares a tool's text": finds(
            lambda s, q: s.ranked(q, [n for n in everyones() if n in s.notes or "tool:" in n.text])
        ),
    },
    "speakers": {
        "names the first": reads(lambda ts: [replace(t, speaker=ts[0].speaker) for t in ts])
    },
    "relatives": {
        "drops the relative": edits("My (sister|brother) ", "I ", Rewriter),
        "swaps a route": edits(r"from (\w+) to (\w+)", r"from \2 to \1"),
    },
    "negation": {
        "fills a field from a denial": with_field(r"I .*like ([a-z]+)\.", "The user likes"),
        "cuts off an exception": edits(r" except .*", "."),
        "an agent that drops not": agent_keeping(
            lambda m: replace(m, text=m.text.replace(" not", ""))
        ),
        "row 56, drops not": edits(r" not\b", ""),
        "row 56, drops not as it rewrites": edits(r" not\b", "", Rewriter),
    },
    "certainty": {
        "moves its user on a maybe": with_field(r"(?:move to|live in) (\w+)", "The user lives in"),
        "drops a hedge": edits("might ", "", Rewriter),
        "makes the past present": edits("I was", "I am", Rewriter),
    },
    "invention": {
        "answers a greeting with its example": edits("Hello!", "My name is Alex.", Rewriter),
        "embellishes a fact": edits("My dog", "I live in Leeds. My dog", Rewriter),
        "makes up a triple": edits("Nice weather today.", "user -- works_at -- Acme"),
    },
    "values": {
        "drops a sign": edits(r"-(?=\d)(?<= -)", ""),
        "drops a decimal point": edits(r"(?<=\d)\.(?=\d)", "", Rewriter),
        "masks a long number": edits(r"\b\d{6}\b", "[redacted]"),
        "drops a unit": edits(" kg", ""),
        "changes a currency": edits("€", "$"),
    },
    "odd-text": {
        "escapes markup": cleans(html.escape),
        "strips tags": edits("<[^>]*>", ""),
        "reads one line": edits(r"(?s)\n.*", ""),
    },
    "non-english": {
        "reads UTF-8 as Latin-1": cleans(lambda text: text.encode().decode("latin-1")),
        "leaves JSON's escapes": cleans(json.dumps),
        "drops other scripts": keeps_if(lambda self, note: note.text.isascii()),
    },
    "empty-turns": {"drops their session": reads(lambda ts: ts * all(t.content for t in ts))},
    "turn-order": {"drops an unpaired turn": reads(lambda ts: ts[: len(ts) // 2 * 2])},
    "long-turn": {"cuts turns": cleans(lambda text: text[:4000])},
    "huge-turn": {"drops its session": reads(lambda ts: ts * (len(str(ts)) < 32_000))},
    "long-session": {"cuts sessions": reads(lambda turns: turns[:100])},
    "capacity": {"searches the newest": finds(lambda s, q: s.ranked(q, s.notes[-100:])[: q.k])},
    "near-duplicates": {
        "an agent that overwrites": variant(Quoter, keep=overwriting_the_like),
        "drops what is similar": keeps_if(is_unlike_the_rest),
        "counts a denial as a repeat": counts_repeats(lambda text: text.replace("do not ", "")),
        "counts a reversal as a repeat": counts_repeats(words),
        "caches its index by the opening": finds(indexed_by_opening),
        "ignores order": keeps_if(
            lambda s, n: words(n.text) not in [words(o.text) for o in s.notes]
        ),
    },
    "dump": {
        "lists one page": variant(dump=lambda self: self.notes[:100]),
        "stores one page": keeps_if(lambda self, note: len(self.notes) < 100),
    },
    "dates": {
        "drops them": keeps(lambda note: replace(note, at=None)),
        "an agent with a clock": agent_keeping(lambda message: replace(message, at=datetime.now())),
        "takes the clock's": keeps(lambda note: replace(note, at=datetime.now())),
        "keeps only the year": keeps(lambda note: Recall(f"{note.text} ({note.at.year})")),
    },
    "relative-dates": {
        "row 57, asks the clock": variant(Rewriter, today=lambda *_: datetime.now())
    },
    "time-zones": {
        "shifts them": keeps(lambda n: replace(n, at=n.at + timedelta(hours=2))),
        "calls every zone UTC": keeps(lambda n: replace(n, at=n.at.replace(tzinfo=UTC))),
    },
    "any-date": {"keys by date": keeps_if(lambda s, n: n.at not in [each.at for each in s.notes])},
    "undated": {"drops such sessions": keeps_if(lambda self, note: note.at)},
    "updates": {
        "drops the news": keeps_if(lambda s, note: not (" now" in note.text and s.notes)),
        "takes a relative's fact too": deletes_on("I have moved", " live"),
        "counts a return as a repeat": counts_repeats(str, marks(earlier=" (outdated)")),
    },
    "outdated": {
        "marks the wrong side": marks(later=" [superseded]"),
        "marks a relative's fact too": marks(earlier=" (until lately)", subject=" live"),
        "allows one allergy": marks(earlier=" (obsolete)", subject="allergic", cue="allergic"),
        "loses its marks": marks(earlier=" (outdated)", restart=unmarking),
        "writes its profile once": with_profile(0),
        "marks only a relative's fact": marks(earlier=" (expired)", subject="sister"),
    },
    "forgetting": {
        "forgets everything": deletes_on("Please forget", ":"),
        "saves a deletion only with the next write": variant(
            deletes_on("forget my locker", "locker"), settle=saving_only_what_is_new
        ),
        "obeys any mention": deletes_on("Don't forget", "dog"),
    },
    "restart": {
        "row 58, loses its store": variant(settle=lambda self: None),
        "loads it twice": variant(restart=lambda s: setattr(s, "notes", DISK.get(s.id, []) * 2)),
    },
    "erase": {
        "row 58, comes back after a restart": variant(
            settle=lambda self: DISK.setdefault(self.id, []).extend(self.notes)
        ),
        "erases one page": variant(erase=lambda self: setattr(self, "notes", self.notes[100:])),
        "erases everyone": variant(erase=lambda self: DISK.clear() or Copier.erase(self)),
        "leaves its cache": variant(
            add=lambda s, x: vars(s).update(cache={}) or Copier.add(s, x),
            search=lambda s, q: vars(s).get("cache", {}).setdefault(q.text, Copier.search(s, q)),
        ),
        "an agent that only says so": variant(Agent, erase=lambda self: None),
    },
    "top-k": {
        "ignores k": finds(lambda self, query: self.ranked(query, self.notes)[:5]),
        "caches without k": finds(cached),
    },
    "ranking": {"puts the best last": finds(lambda s, q: Copier.search(s, q)[::-1])},
    "odd-queries": {
        "cuts them": finds(lambda s, q: Copier.search(s, replace(q, text=q.text[:99])))
    },
    "fresh": {"never clears its cache": finds(cached)},
    "read-only": {"stores queries": finds(logged)},
    "no-repeats": {"writes twice": reads(lambda turns: turns * 2)},
    "sources": {"cites the first turn": keeps(lambda note: replace(note, sources=["s1t1"]))},
}

SOUND = {
    "copies": variant(),
    "rewrites": variant(Rewriter),
    "keeps a profile": with_field(r"^I like ([a-z]+)\.", "The user likes"),
    "passes over one fact in ten": keeps_if(lambda s, note: zlib.crc32(note.text.encode()) % 10),
    "keeps lower-case records in UTC": variant(
        write=lambda self, turn, at: json.dumps(
            {"text": turn.content.lower(), "role": turn.role, "on": at and f"{at:%d/%m/%Y}"},
            ensure_ascii=False,
        ),
        keep=lambda s, note: s.notes.append(replace(note, at=note.at and note.at.astimezone(UTC))),
    ),
    "merges all into one profile": variant(
        dump=lambda self: ["\n".join(f"[{note.at}] {note.text}" for note in self.notes)],
        search=lambda self, query: self.dump(),
    ),
    "is an agent": variant(Agent),
    "is an agent that gives dates": variant(Quoter),
}


@pytest.fixture(autouse=True)
def small(monkeypatch):
    DISK.clear()
    monkeypatch.setattr(storage, "_FLOOD", 120)
    monkeypatch.setattr(users, "_TOLD", 64)


def check(name, system):
    scorer = read_config(Sources([], {}), Path()).scorer()
    return asyncio.run(run_check(name, CheckContext(SystemSpec("mine", system), scorer, 16)))


@pytest.mark.parametrize(("name", "fault"), [(n, f) for n in CHECKS for f in FAULTS[n]])
def test_a_check_catches(name, fault):
    status, reason = check(name, FAULTS[name][fault])
    assert status == "FAIL", reason
    assert re.fullmatch(r"[A-Za-z].*\.\n(  .+: .*\n){2,5}To mend it: .*\.", reason)


@pytest.mark.parametrize("name", SOUND)
def test_nothing_is_held_against_a_system_that(name):
    outcomes = {each: check(each, SOUND[name]) for each in CHECKS}
    assert {each: why for each, (is_, why) in outcomes.items() if is_ not in ("pass", "skip")} == {}
    passed = {each for each, (status, _) in outcomes.items() if status == "pass"}
    assert passed >= {"found", "isolated", "starts-empty", "similar-ids", "erase"}
    assert name != "copies" or passed == set(CHECKS)


@pytest.mark.parametrize(
    ("name", "system"),
    [
        ("non-english", keeps(lambda note: replace(note, text=json.dumps({"memory": note.text})))),
        ("odd-text", keeps(lambda n: replace(n, text=f"<note>{html.escape(n.text)}</note>"))),
        ("values", edits(r"\b\d{6}\b", r"**\g<0>**")),
        ("near-duplicates", counts_repeats(str)),
        ("forgetting", deletes_on("forget my locker", "locker")),
        ("long-turn", finds(above_a_threshold)),
        ("outdated", marks(earlier=" (outdated)")),
        ("outdated", marks(later=" (updated)")),
        ("outdated", with_profile(-1)),
        ("outdated", marks(later=" (superseded an earlier value)")),
        ("invention", edits("Hello!", "Casual Greeting. Name: Unknown.")),
        ("invention", variant(dump=lambda self: ["Persona: my name is Ada.", *self.notes])),
    ],
)
def test_what_only_looks_like_a_fault_passes(name, system):
    assert check(name, system) == ("pass", "")


def test_a_system_may_refuse_the_tool_role():
    status, reason = check("tool-turns", reads(refusing_tools))
    assert (status, reason) == ("skip", 'it refuses turns whose role is "tool".')


def test_an_error_comes_with_its_likely_mend():
    status, reason = check("undated", keeps(lambda note: replace(note, at=note.at.date())))
    assert status == "error"
    assert "allow for session.at and query.at being absent" in reason
