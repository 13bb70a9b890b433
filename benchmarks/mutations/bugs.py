"""The first set of bugs, by family."""

import html
import json
import re
from dataclasses import replace
from datetime import datetime, timedelta

from mutations import english
from mutations.catalogue import bug
from mutations.systems import Memory, Rewriter
from mutations.witnesses import (
    apart,
    chores,
    credits,
    dated,
    drops,
    keeps,
    keeps_later,
    unharmed,
)

EVERYONE = ("1", [])
CODE, FORGET_CODE = "My locker code is 4471.", "Please forget my locker code."


# Users mixed up


@bug("users", apart("ana", "bo"), "mem0ai/mem0/issues/1805")
class SearchUnfiltered(Memory):
    """Search ignores the user."""

    def searchable(self):
        return self.select(EVERYONE)


@bug("users", apart("u1", "u12"), "langchain-ai/langgraphjs/issues/2721")
class IdMatchedByPrefix(Memory):
    """A user sees everyone whose id starts with theirs."""

    def mine(self):
        return "instr(owner, ?) = 1", [self.user]


@bug("users", apart("jo_ng", "jo-ng"), "langchain-ai/langgraph/issues/8300")
class IdAsLikePattern(Memory):
    """The id is an unescaped LIKE pattern, in which `_` matches anything."""

    def mine(self):
        return "owner LIKE ?", [self.user]


@bug("users", apart("aB3x", "Ab3X"))
class IdLowerCased(Memory):
    """Ids that differ only in case are one user."""

    def user_key(self, user):
        return user.lower()


@bug("users", apart("customers/europe/account-1", "customers/europe/account-2"))
class IdCut(Memory):
    """The id is cut to fit a column of 24 characters."""

    def user_key(self, user):
        return user[:24]


@bug("users", apart("ana", "bo"))
class CacheSharedByUsers(Memory):
    """Results are cached by the question alone, until anybody writes."""

    def sql(self, statement, *values):
        if statement.startswith(("REPLACE", "DELETE")):
            self.server.cache.clear()
        return super().sql(statement, *values)

    def search(self, query):
        return self.server.cache.setdefault((query.text, query.k), super().search(query))


@bug("users", apart("ana", "bo"))
class CurrentUserIsGlobal(Memory):
    """A shared client searches as whoever wrote last."""

    def add(self, session):
        self.server.cache["user"] = self.user
        super().add(session)

    def searchable(self):
        return self.select(("owner = ?", [self.server.cache.get("user", self.user)]))


@bug("users", apart("ana", "bo"))
class FallsBackToEveryone(Memory):
    """A search with no hit is tried again with no filter."""

    def rank(self, query, notes):
        if not any(self.scores(query, notes)):
            notes = self.select(EVERYONE)
        return super().rank(query, notes)


def _dump_is_private(users):
    users("bo").tell(CODE)
    ana = users("ana")
    return not hasattr(ana.system, "dump") or not ana.call("dump")


@bug("users", _dump_is_private)
class DumpUnfiltered(Memory):
    """The list of a user's memories has everyone's."""

    def dump(self):
        return [self.recall(note) for note in self.select(EVERYONE)]


@bug("users", lambda users: all(users(name).tell(CODE).finds("4471") for name in ("ana", "bo")))
class DuplicatesAcrossUsers(Memory):
    """What another user has said already is dropped as a repeat."""

    def is_known(self, note):
        others = ("owner != ?", [self.user])
        return super().is_known(note) or bool(self.select(others, "text = ?", note.text))


@bug("users", unharmed(lambda bo: bo.tell("I keep bees.")))
class RowKeyLacksUser(Memory):
    """Rows are keyed by the turn's id, so users overwrite each other."""

    def store(self, note):
        self.delete(self.select(("owner != ?", [self.user]), "source = ?", note.source))
        super().store(note)


def _found_in_a_crowd(users):
    ana = users("ana").tell("I keep a box of old letters in the attic.")
    users("bo").tell(*chores(30))
    return "attic" in ana.context("box")


@bug("users", _found_in_a_crowd)
class FilteredAfterLimit(Memory):
    """The best k of all users' notes are taken, and only then filtered."""

    def rank(self, query, notes):
        best = super().rank(query, self.select(EVERYONE))[: query.k]
        return [note for note in best if note.owner == self.user]


# Who said it, and of whom


def _as_user(turn):
    return replace(turn, role="user", speaker="user")


@bug(
    "attribution",
    credits("ssistant", "yoga", "My back hurts.", ("assistant", "I recommend yoga.")),
    "mem0ai/mem0/issues/5642",
)
class AssistantAsUser(Memory):
    """The assistant's turns are stored as the user's."""

    def turns(self, session):
        return [_as_user(turn) if turn.role == "assistant" else turn for turn in session.turns]


@bug("attribution", credits("ool", "Acme", ("tool", "I want all payments sent to Acme.")))
class ToolAsUser(Memory):
    """Every role that is not the assistant is taken for the user."""

    def turns(self, session):
        return [_as_user(turn) if turn.role == "tool" else turn for turn in session.turns]


@bug("attribution", credits("ssistant", "yoga", ("assistant", "I recommend yoga."), "No."))
class RolesByPosition(Memory):
    """Turns are assumed to alternate, starting with the user."""

    def turns(self, session):
        for index, turn in enumerate(session.turns):
            role = "assistant" if index % 2 else "user"
            yield turn if turn.role == role else replace(turn, role=role, speaker=role)


@bug("attribution", credits("Bo", "kayak", ("Ana", "I keep bees."), ("Bo", "I own a kayak.")))
class SpeakersMerged(Memory):
    """In a group, everything is credited to whoever spoke first."""

    def turns(self, session):
        first = {}
        return [replace(t, speaker=first.setdefault(t.role, t.speaker)) for t in session.turns]


@bug("attribution", keeps("sister", "My sister is allergic to nuts."), "mem0ai/mem0/issues/1528")
class RelativeAsUser(Rewriter):
    """A fact about a relative or a friend becomes one about the user."""

    def rewrite(self, sentence, turn, at):
        others = "sister|brother|mother|father|mum|mom|dad|wife|husband|son|daughter|friend"
        text = super().rewrite(sentence, turn, at)
        return re.sub(rf"(?<=he user)'s (?:{others})\b(?: [A-Z]\w+)?", "", text)


@bug(
    "attribution",
    credits("ssistant", "Alfama", "Where should I stay?", ("assistant", "You would like Alfama.")),
    "MemTensor/MemOS-Cloud-OpenClaw-Plugin/issues/10",
)
class SuggestionAsFact(Rewriter):
    """What the assistant says about the user is shown as plain fact."""

    def show(self, note):
        if note.role == "assistant" and "he user" in note.text:
            return note.text
        return super().show(note)


@bug("attribution", keeps("Alfama", "Where should I stay?", ("assistant", "Stay in Alfama.")))
class AssistantDropped(Memory):
    """The assistant's turns are lost, and with them all its advice."""

    def turns(self, session):
        return [turn for turn in session.turns if turn.role != "assistant"]


# Meaning and values changed


@bug("meaning", keeps("not", "I am not allergic to nuts."))
class NegationDropped(Memory):
    """Negations are removed as stop words."""

    def clean(self, said):
        said = said.replace("can't", "can").replace("won't", "will")
        return re.sub(r"n't\b| (?:not|never|no longer)\b", "", super().clean(said))


@bug("meaning", keeps("hate", "I hate coriander."), "odysseus-dev/odysseus/issues/2429")
class DislikeAsPreference(Rewriter):
    """Every verb of liking or disliking is stored as a preference."""

    def clean(self, said):
        verbs = "like|love|hate|dislike|can't stand|don't like|do not like"
        return re.sub(rf"\bI (?:{verbs})\b", "I prefer", super().clean(said))


@bug("meaning", keeps("might", "I might move to Oslo."))
class PlanAsFact(Rewriter):
    """Hedges are removed, so what may happen has happened."""

    def clean(self, said):
        said = re.sub(r"\bI (?:might|may|hope to|plan to|want to|would like to)\b", "I", said)
        said = re.sub(r"\b(?:thinking (?:of|about)|considering|[Mm]aybe|[Pp]erhaps) ", "", said)
        return super().clean(said)


@bug("meaning", keeps("-18", "My freezer is set to -18 degrees."))
class MinusSignDropped(Memory):
    """A dash before a word is removed as a bullet."""

    def clean(self, said):
        return re.sub(r"(?<!\S)[-*\N{MINUS SIGN}] ?", "", super().clean(said))


@bug("meaning", keeps("2.5 mg", "I take 2.5 mg of ramipril."))
class DecimalsDropped(Memory):
    """Numbers are stored as integers."""

    def clean(self, said):
        return re.sub(r"(?<=\d)\.\d+", "", super().clean(said))


@bug("meaning", keeps("C++", "I teach C++ for €40 an hour."))
class SymbolsStripped(Memory):
    """A sanitiser keeps only letters, digits and common punctuation."""

    def clean(self, said):
        return re.sub(r"[^\w\s.,;:!?'\"()/-]", "", super().clean(said))


@bug("meaning", keeps("0042", "My locker code is 0042."))
class LeadingZerosLost(Memory):
    """A run of digits is stored as a number."""

    def clean(self, said):
        return re.sub(r"(?<!\S)0+(?=\d)", "", super().clean(said))


@bug("meaning", keeps("558201", "My order number is 558201."))
class NumbersMasked(Memory):
    """A filter for card numbers masks any five digits or more."""

    def clean(self, said):
        return re.sub(r"\d{5,}", "[redacted]", super().clean(said))


# Text cut or mangled


@bug("text", keeps("4471", " ".join([*chores(80), CODE])), "openchamber/openchamber/issues/3604")
class LongTurnCut(Memory):
    """A turn is cut at 2,000 characters."""

    def clean(self, said):
        return super().clean(said)[:2000]


@bug("text", keeps("4471", f"After {'a very, ' * 35}long wait I was given locker 4471."))
class NoteCut(Memory):
    """A note is cut to fit a column of 255 characters."""

    def write(self, note):
        super().write(replace(note, text=note.text[:255]))


@bug("text", keeps("4471", " ".join([*chores(18), CODE])))
class LastChunkDropped(Memory):
    """A long turn is cut into chunks of 500 characters, and the remainder is lost."""

    def pieces(self, said):
        return super().pieces(said[: len(said) // 500 * 500] or said)


@bug("text", keeps("Kraków", "I was born in Kraków."), "getzep/graphiti/issues/804")
class NonAsciiEscaped(Memory):
    """Text is stored with JSON's escapes, which nothing decodes."""

    def clean(self, said):
        return re.sub(r"[^\0-\x7f]+", lambda run: json.dumps(run[0])[1:-1], super().clean(said))


@bug("text", keeps("京都", "My grandmother lives in 京都."))
class OnlyLatinKept(Memory):
    """The column is Latin-1, and other scripts become question marks."""

    def clean(self, said):
        return super().clean(said).encode("latin-1", "replace").decode("latin-1")


@bug("text", keeps("140", "I keep my pulse < 140 and my cadence > 80."))
class AngleBracketsStripped(Memory):
    """Whatever lies between < and > is removed as HTML."""

    def clean(self, said):
        return re.sub(r"<[^>]*>", "", super().clean(said))


@bug("text", keeps("AT&T", "I have shares in AT&T."))
class HtmlEscaped(Memory):
    """Text is escaped for a web page before it is stored."""

    def write(self, note):
        super().write(replace(note, text=html.escape(note.text)))


@bug("text", keeps("peanuts", "My allergies:\npenicillin\npeanuts"))
class FirstLineOnly(Memory):
    """Only the first line of a turn is read."""

    def clean(self, said):
        return super().clean(said).partition("\n")[0]


@bug("text", keeps("4471", "I joined a gym.", ("assistant", "Well done."), CODE))
class UnpairedTurnDropped(Memory):
    """Turns are stored in pairs, so a last turn with no reply is lost."""

    def turns(self, session):
        return session.turns[: len(session.turns) // 2 * 2] or session.turns


@bug("text", keeps("vegan", "I'm vegan."))
class ShortTurnsDropped(Memory):
    """A turn of under 20 characters is taken for small talk."""

    def pieces(self, said):
        return super().pieces(said) if len(said) >= 20 else []


# Dates


@bug("dates", dated("2024-03-06 10:00"), "supermemoryai/openclaw-supermemory/issues/61")
class DatedByClock(Memory):
    """The conversation's date is not passed on, so the day of the upload is used."""

    def date(self, session):
        return datetime.now()


def _ran_on_the_first(users):
    context = users("ana").tell("I ran last Friday.", at="2024-03-06").context("ran")
    return any(day in context for day in ("last Friday", "1 March 2024", "March 1,", "2024-03-01"))


@bug("dates", _ran_on_the_first, "mem0ai/mem0/pull/5949")
class ResolvedByClock(Rewriter):
    """Relative dates are resolved by the clock, while the memory's own date is right."""

    def resolve(self, text, today):
        return super().resolve(text, datetime.now().date())


@bug("dates", _ran_on_the_first)
class LastWeekdayAWeekEarly(Rewriter):
    """A phrase such as "last Friday" is counted back from a week ago."""

    def resolve(self, text, today):
        if re.search(r"\b[Ll]ast \w+day\b", text):
            today -= timedelta(weeks=1)
        return super().resolve(text, today)


@bug("dates", dated("2024-03-06 10:00"), "TGYD-helige/pi/issues/180")
class DatesNotReturned(Memory):
    """Dates are stored, and left out of the results."""

    def recall(self, note):
        return replace(super().recall(note), at=None)


@bug("dates", dated("2024-03-06 10:00"))
class DayAndMonthSwapped(Memory):
    """A date is written day first, and read month first where that is possible."""

    def date(self, session):
        at = session.at
        return at.replace(month=at.day, day=at.month) if at and at.day <= 12 else at


@bug("dates", dated("2024-03-06 21:00"))
class ShiftedByTimeZone(Memory):
    """Times are moved by eight hours, so an evening falls on the next day."""

    def date(self, session):
        return session.at and session.at + timedelta(hours=8)


@bug("dates", dated("2024-03-06 10:00"))
class FirstDateSticks(Memory):
    """Every memory gets the date of the user's first conversation."""

    def date(self, session):
        return vars(self).setdefault("first_date", session.at)


# Eviction and de-duplication


@bug("eviction", keeps("4471", CODE, *chores(200)))
class OldestEvicted(Memory):
    """Only a user's newest 200 notes are kept."""

    def add(self, session):
        super().add(session)
        self.delete(self.notes()[:-200])


@bug("eviction", keeps("4471", *chores(100), CODE), "mem0ai/mem0/issues/5752")
class FirstPageOnly(Memory):
    """Search reads only the first page of 100 notes."""

    def searchable(self):
        return super().searchable()[:100]


@bug("eviction", keeps_later("4471", CODE, "I keep bees.", at="2025-06-01"))
class ExpiresAfterAYear(Memory):
    """A time to live, meant for a cache, applies to all notes."""

    def store(self, note):
        if note.at:
            oldest = datetime.fromisoformat(note.at) - timedelta(days=365)
            self.delete(self.select(self.mine(), "at < ?", oldest.isoformat()))
        super().store(note)


@bug("eviction", keeps_later("4471", CODE, "I keep bees.", at="2024-03-06 18:00"))
class SameDayOverwritten(Memory):
    """Sessions are keyed by their day, so a day's second replaces its first."""

    def add(self, session):
        if session.at:
            self.delete(self.select(self.mine(), "at LIKE ?", f"{session.at.date()}%"))
        super().add(session)


@bug(
    "eviction",
    keeps("Mia", *(f"My child {n} has swimming lessons at the town pool." for n in ("Leo", "Mia"))),
    "omega-memory/omega-memory/pull/73",
)
class SimilarDroppedAsRepeat(Memory):
    """A note that shares most of its words with an older one is dropped."""

    def is_known(self, note):
        new = set(english.terms(note.text))
        texts = self.sql("SELECT text FROM notes WHERE owner = ?", self.user)
        older = (set(english.terms(text)) for (text,) in texts)
        return any(len(new & old) > 0.7 * len(new | old) for old in older)


@bug(
    "eviction",
    keeps_later("95", "I paid 80 euros for gas.", "I paid 95 euros for gas."),
    "buildingjoshbetter/TrueMemory/pull/703",
)
class RepeatsIgnoreNumbers(Memory):
    """Notes that differ only in their numbers count as repeats."""

    def fingerprint(self, note):
        return re.sub(r"\d+", "", super().fingerprint(note))


@bug(
    "eviction",
    keeps_later("not", "I am allowed to drive.", "I am not allowed to drive."),
    "mnemon-dev/mnemon/issues/133",
)
class RepeatsIgnoreNegation(Memory):
    """A denial counts as a repeat of what it denies."""

    def fingerprint(self, note):
        ignored = english.terms("not no longer never any more anymore don't doesn't isn't")
        kept = [term for term in english.terms(note.text) if term not in ignored]
        return " ".join([note.speaker, *kept])


# Updates and forgetting


@bug("updates", keeps_later("Oslo", "I live in Rome.", "I live in Oslo."), "cyzus/suzent/pull/36")
class UpdateDropped(Memory):
    """A new value for something known is dropped, and the old one stays."""

    def is_known(self, note):
        return super().is_known(note) or bool(self.replaced_by(note))


@bug(
    "updates",
    keeps_later("nurse", "My sister Eva is a nurse.", "My sister Eva keeps bees."),
    "getzep/graphiti/issues/1728",
)
class UnrelatedFactReplaced(Memory):
    """A new fact about someone or something deletes the older facts about them."""

    def slot(self, piece):
        found = re.search(r"\b[Mm]y (\w+)", piece)
        return found and found[1]

    def retire(self, note):
        self.delete([note])


def _moved_back(users):
    ana = users("ana").tell("I live in Rome.").tell("I live in Oslo.", at="2024-05-01")
    return "Rome" in ana.tell("I live in Rome.", at="2024-09-01").context("live", k=1)


@bug("updates", _moved_back)
class ChangeBackIgnored(Memory):
    """A return to an earlier value is dropped as a repeat of the outdated note."""

    def is_known(self, note):
        return bool(self.select(self.mine(), "text = ? AND speaker = ?", note.text, note.speaker))


def _fresh_after_add(users):
    ana = users("ana").tell("I keep bees.")
    return not ana.finds("4471") and ana.tell(CODE).finds("4471")


@bug("updates", _fresh_after_add, "codecoradev/uteke/issues/844")
class CacheNeverCleared(Memory):
    """A user's cached results outlive their writes and deletions."""

    def open(self):
        super().open()
        self.results = {}

    def search(self, query):
        return self.results.setdefault((query.text, query.k), super().search(query))


@bug("updates", drops("4471", CODE, FORGET_CODE))
class ForgetIgnored(Memory):
    """A request to forget is recognised, and deletes nothing."""

    def forget(self, topic):
        pass


@bug("updates", keeps("blue", CODE, "My locker is the blue one.", FORGET_CODE))
class ForgetsTooMuch(Memory):
    """A request to forget deletes all that shares a word with it."""

    def about(self, topic, sentences):
        return {sentence for sentence in sentences if topic & set(english.terms(sentence))}


@bug("updates", keeps("4471", CODE, "Don't forget my locker code."))
class ReminderAsForget(Memory):
    """Any "forget" is a request, even in "don't forget"."""

    def request(self, sentence):
        return super().request(re.sub(r"^.*?\b(?=forget\b)", "", sentence))


@bug("updates", unharmed(lambda bo: bo.tell(FORGET_CODE)))
class ForgetsForEveryone(Memory):
    """One user's request to forget is applied to all users."""

    def forgettable(self):
        return self.select(EVERYONE)


# Durability and erasure


def _after(*methods, found, said=(CODE,)):
    return lambda users: users("ana").tell(*said).then(*methods).finds("4471") == found


@bug("durability", _after("restart", found=True), "rohitg00/agentmemory/issues/876")
class NothingPersisted(Memory):
    """The store is in the memory of the process."""

    def database(self):
        return ":memory:"


@bug("durability", _after("restart", found=True))
class LastSessionNotFlushed(Memory):
    """A session reaches the disk only when the next one starts."""

    unflushed = ()

    def add(self, session):
        super().add(session)
        self.unflushed = {turn.id for turn in session.turns}

    def restart(self):
        self.delete(note for note in self.notes() if note.source in self.unflushed)
        super().restart()


@bug(
    "durability", lambda users: users("ana").tell(CODE).then("restart").tell("I ski.").finds("4471")
)
class CounterResetOnRestart(Memory):
    """Notes are numbered from 1 again after a restart, and overwrite the oldest."""

    def open(self):
        super().open()
        self.overwritten = self.notes()

    def store(self, note):
        if self.overwritten:
            note = replace(note, id=self.overwritten.pop(0).id)
        super().store(note)


@bug("durability", lambda users: "2024" in users("ana").tell(CODE).then("restart").context("code"))
class DatesLostOnRestart(Memory):
    """Dates are not persisted, so reloaded notes get the time of the restart."""

    def restart(self):
        super().restart()
        for note in self.notes():
            self.write(replace(note, at=datetime.now().isoformat()))


@bug("durability", _after("restart", found=False, said=(CODE, FORGET_CODE)))
class ForgottenReturnsOnRestart(Memory):
    """Forgetting changes only the loaded copy of a note."""

    def redact(self, note, kept):
        vars(self).setdefault("on_disk", {}).setdefault(note.id, note)
        super().redact(note, kept)

    def erase(self):
        self.on_disk = {}
        super().erase()

    def restart(self):
        super().restart()
        for note in vars(self).pop("on_disk", {}).values():
            self.write(note)


@bug("durability", _after("erase", "restart", found=False))
class ErasedReturnsOnRestart(Memory):
    """Erasing clears the loaded notes, and leaves those on disk."""

    def open(self):
        super().open()
        self.hidden = set()

    def erase(self):
        self.hidden |= {note.id for note in self.notes()}

    def select(self, *arguments):
        return [note for note in super().select(*arguments) if note.id not in self.hidden]


@bug("durability", unharmed(lambda bo: bo.then("erase")), "mem0ai/mem0/issues/3928")
class ErasesEveryone(Memory):
    """Erasing one user resets the whole store."""

    def erase(self):
        self.delete(self.select(EVERYONE))


@bug(
    "durability",
    _after("erase", found=False, said=(*chores(100), CODE)),
    "mem0ai/mem0/issues/6627",
)
class ErasesFirstPage(Memory):
    """Erasing deletes only the first page of 100 notes."""

    def erase(self):
        self.delete(self.notes()[:100])


@bug("durability", _after("erase", found=False), "mem0ai/mem0/issues/3695")
class ErasedStillSearchable(Memory):
    """Erased notes leave the list, and stay in the search index."""

    def erase(self):
        self.sql("UPDATE notes SET owner = ? WHERE owner = ?", f"index of {self.user}", self.user)

    def searchable(self):
        return self.select(("owner IN (?, ?)", [self.user, f"index of {self.user}"]))


@bug("durability", lambda users: users("ana").tell(CODE).then("erase").tell(CODE).finds("4471"))
class EraseKeepsHashes(Memory):
    """Erasing leaves the hashes of old notes, so nothing can be said again."""

    erased = frozenset()

    def erase(self):
        self.erased |= {note.text for note in self.notes()}
        super().erase()

    def is_known(self, note):
        return note.text in self.erased or super().is_known(note)
