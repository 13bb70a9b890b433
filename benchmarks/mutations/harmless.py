"""The first set of harmless changes."""

import asyncio
import hashlib
import json
import random
import re
import unicodedata
import uuid
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from mutations import english
from mutations.catalogue import harmless
from mutations.systems import Copier, Memory, Rewriter

# Storage and ids


@harmless
class Unchanged(Memory):
    """Nothing changes."""


@harmless
class DatabaseForEachUser(Memory):
    """Each user has a file of their own."""

    def database(self):
        return self.server.folder / f"{hashlib.sha256(self.user.encode()).hexdigest()}.db"


@harmless
class TextCompressed(Memory):
    """Text is compressed on disk."""

    def write(self, note):
        super().write(replace(note, text=zlib.compress(note.text.encode())))

    def select(self, *arguments):
        notes = super().select(*arguments)
        return [replace(note, text=zlib.decompress(note.text).decode()) for note in notes]

    def replaced_by(self, note):
        return [old for old in super().replaced_by(note) if old.text != note.text]


@harmless
class UserIdsHashed(Memory):
    """The store holds a hash of the user's id."""

    def user_key(self, user):
        return str(uuid.uuid5(uuid.NAMESPACE_OID, user))


@harmless
class FingerprintsHashed(Memory):
    """Repeats are found by a hash."""

    def fingerprint(self, note):
        return hashlib.sha256(super().fingerprint(note).encode()).hexdigest()


@harmless
class RepeatsKept(Memory):
    """What is said twice in a day is stored twice."""

    def is_known(self, note):
        return False


# How calls are made


@harmless
class BatchedUntilSettled(Memory):
    """Sessions are queued, and written in `settle`."""

    queued = ()

    def add(self, session):
        self.queued = (*self.queued, session)

    def settle(self):
        queued, self.queued = self.queued, ()
        for session in queued:
            super().add(session)

    def erase(self):
        self.queued = ()
        super().erase()

    def close(self):
        self.settle()
        super().close()


@harmless
class IndexedInBackground(Memory):
    """A thread does the writing, and `settle` waits for it."""

    def open(self):
        super().open()
        self.worker, self.jobs = ThreadPoolExecutor(1), []

    def add(self, session):
        self.jobs.append(self.worker.submit(super().add, session))

    def settle(self):
        while self.jobs:
            self.jobs.pop().result()

    def erase(self):
        self.settle()
        super().erase()

    def close(self):
        self.worker.shutdown()
        super().close()


@harmless
class Async(Memory):
    """The methods are coroutines."""

    async def add(self, session):
        await asyncio.to_thread(super().add, session)

    async def search(self, query):
        return await asyncio.to_thread(super().search, query)

    async def erase(self):
        await asyncio.to_thread(super().erase)

    async def restart(self):
        await asyncio.to_thread(super().restart)


@harmless
class CachedRightly(Memory):
    """Results are cached for each user, until that user's next write."""

    def sql(self, statement, *values):
        if not statement.startswith("SELECT"):
            self.server.cache.pop(self.user, None)
        return super().sql(statement, *values)

    def search(self, query):
        results = self.server.cache.setdefault(self.user, {})
        if query not in results:
            results[query] = super().search(query)
        return list(results[query])


@harmless
class SearchYields(Memory):
    """Search is a generator."""

    def search(self, query):
        yield from super().search(query)


@harmless
class NoDump(Memory):
    """The optional `dump` is gone."""

    @property
    def dump(self):
        raise AttributeError("dump")


# Ranking


@harmless
class TiesOldestFirst(Memory):
    """Among notes of equal score, the oldest comes first."""

    def rank(self, query, notes):
        return super().rank(query, notes[::-1])


@harmless
class RankingJitter(Memory):
    """Scores vary by up to 1% from run to run, as an approximate index's do."""

    def weight(self, note):
        return super().weight(note) * random.uniform(0.99, 1.01)


@harmless
class NonMatchesLeftOut(Memory):
    """A note that shares no word with the question is not used to fill the results."""

    def rank(self, query, notes):
        return super().rank(query, notes)[: sum(map(bool, self.scores(query, notes)))]


# What a recall looks like


@harmless
class NoSources(Memory):
    """Recalls do not name their turns."""

    def recall(self, note):
        return replace(super().recall(note), sources=())


@harmless
class NoteIdsShown(Memory):
    """Each recall starts with an id to cite it by."""

    def show(self, note):
        return f"[mem-{zlib.crc32(note.fingerprint.encode()):08x}] {super().show(note)}"


@harmless
class DateInText(Memory):
    """Recalls are plain strings that start with their date."""

    def recall(self, note):
        recall = super().recall(note)
        return f"[{recall.at:%Y-%m-%d %H:%M}] {recall.text}" if recall.at else recall.text


@harmless
class DateSpelledOutToo(Memory):
    """Each recall also ends with its date in words."""

    def recall(self, note):
        recall = super().recall(note)
        if recall.at is None:
            return recall
        return replace(recall, text=f"{recall.text} (noted on {recall.at:%A, %B %d, %Y})")


@harmless
class TextNormalised(Memory):
    """Runs of spaces become one, and accents are composed."""

    def clean(self, said):
        return re.sub(r"[ \t]+", " ", unicodedata.normalize("NFC", super().clean(said)))


@harmless
class LabelsInBrackets(Copier):
    """The label is "[User]"."""

    def show(self, note):
        return f"[{note.speaker.title()}] {note.text}"


@harmless
class RecallsAsJson(Copier):
    """A recall is a JSON message."""

    def show(self, note):
        return json.dumps({"role": note.speaker, "content": note.text}, ensure_ascii=False)


@harmless
class LongTurnsChunked(Copier):
    """A turn of over 1,000 characters is stored in chunks of whole sentences."""

    def pieces(self, said):
        if len(said) <= 1000:
            return super().pieces(said)
        chunks = [""]
        for sentence in english.sentences(said):
            if chunks[-1] and len(chunks[-1]) + len(sentence) > 1000:
                chunks.append("")
            chunks[-1] = f"{chunks[-1]} {sentence}".strip()
        return chunks


@harmless
class SmallTalkDropped(Copier):
    """A turn that is only a greeting or thanks is not stored."""

    def pieces(self, said):
        if all(map(english.is_small_talk, english.sentences(said))):
            return []
        return super().pieces(said)


@harmless
class IsoDates(Rewriter):
    """Resolved dates are written as 2024-03-01."""

    def spell(self, day):
        return day.isoformat()


@harmless
class AttributionReworded(Rewriter):
    """A note opens with "According to", not with "said"."""

    def attribute(self, name, text):
        return f"According to {re.sub('^The ', 'the ', name)}: {text}"


@harmless
class UserWithoutArticle(Rewriter):
    """Notes say "User", not "the user"."""

    def name(self, speaker):
        return "User" if speaker == "user" else super().name(speaker)


@harmless
class ContractionsSpelledOut(Rewriter):
    """Notes say "does not", not "doesn't"."""

    def show(self, note):
        text = super().show(note).replace("can't", "cannot").replace("won't", "will not")
        return re.sub(r"\b(is|are|was|were|do|does|did|has|have|had|\w+ould)n't", r"\1 not", text)
