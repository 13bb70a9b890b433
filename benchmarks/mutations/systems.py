"""Two sound memory systems, in small steps that a mutation can override.

Both keep every user's notes in one SQLite table, and rank them with BM25. A newer value marks the
older one as outdated, and a request to forget deletes the sentences that it is about.
"""

import math
import sqlite3
import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, field, replace
from datetime import date, datetime
from pathlib import Path
from typing import Any

from mutations import english
from pytest_memops import Query, Recall, Scope, Session, Turn

#: An SQL condition, and its parameters.
Filter = tuple[str, Sequence[object]]


@dataclass(frozen=True)
class Server:
    """What all users share: a folder on disk, and the memory of the process."""

    folder: Path
    cache: dict[Any, Any] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)


@dataclass(frozen=True)
class Note:
    """One row of the store."""

    id: int | None
    owner: str
    role: str
    speaker: str
    text: str
    at: str | None
    source: str
    fingerprint: str = ""
    slot: str | None = None
    outdated: bool = False


class Memory:
    """All that the two systems have in common."""

    def __init__(self, scope: Scope, server: Server) -> None:
        self.user, self.server = self.user_key(scope.id), server
        self.open()

    # Storage

    def user_key(self, user: str) -> str:
        return user

    def database(self) -> Path | str:
        return self.server.folder / "memory.db"

    def open(self) -> None:
        self.connection = sqlite3.connect(
            self.database(), isolation_level=None, check_same_thread=False
        )
        self.sql("PRAGMA journal_mode = WAL")
        self.sql("PRAGMA synchronous = OFF")
        self.sql(
            "CREATE TABLE IF NOT EXISTS notes (id INTEGER PRIMARY KEY AUTOINCREMENT, owner, role,"
            " speaker, text, at, source, fingerprint, slot, outdated)"
        )
        self.sql("CREATE INDEX IF NOT EXISTS known ON notes (owner, fingerprint)")

    def close(self) -> None:
        with self.server.lock:
            self.connection.close()

    def restart(self) -> None:
        self.close()
        self.open()

    def sql(self, statement: str, *values: object) -> list[Any]:
        with self.server.lock:
            return self.connection.execute(statement, values).fetchall()

    def mine(self) -> Filter:
        return "owner = ?", [self.user]

    def select(self, whose: Filter, condition: str = "1", *values: object) -> list[Note]:
        statement = f"SELECT * FROM notes WHERE {whose[0]} AND {condition} ORDER BY id"
        return [Note(*row) for row in self.sql(statement, *whose[1], *values)]

    def notes(self) -> list[Note]:
        return self.select(self.mine())

    def write(self, note: Note) -> None:
        """Insert a note, or replace the one with its id."""
        self.sql("REPLACE INTO notes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *astuple(note))

    def delete(self, notes: Iterable[Note]) -> None:
        for note in notes:
            self.sql("DELETE FROM notes WHERE id = ?", note.id)

    def erase(self) -> None:
        self.delete(self.notes())

    # Adding

    def add(self, session: Session) -> None:
        at = self.date(session)
        for turn in self.turns(session):
            said = self.clean(turn.content)
            if turn.role == "user":
                said = self.obey(said)
            stamp = at.isoformat() if at else None
            for piece in self.pieces(said):
                text = self.word(piece, turn, at)
                note = Note(None, self.user, turn.role, turn.speaker, text, stamp, turn.id)
                slot = self.slot(piece) if turn.role == "user" else None
                self.store(replace(note, fingerprint=self.fingerprint(note), slot=slot))

    def date(self, session: Session) -> datetime | None:
        return session.at

    def turns(self, session: Session) -> Sequence[Turn]:
        return session.turns

    def clean(self, said: str) -> str:
        return said.strip()

    def pieces(self, said: str) -> list[str]:
        """Return the parts of a turn that each become a note."""
        raise NotImplementedError

    def word(self, piece: str, turn: Turn, at: datetime | None) -> str:
        """Return the text of a note."""
        raise NotImplementedError

    def store(self, note: Note) -> None:
        if self.is_known(note):
            return
        for old in self.replaced_by(note):
            self.retire(old)
        self.write(note)

    def fingerprint(self, note: Note) -> str:
        """Return what repeats share. The same words on another day may be another event."""
        return f"{note.role} {note.speaker} {(note.at or '')[:10]} {note.text}"

    def is_known(self, note: Note) -> bool:
        return bool(self.select(self.mine(), "fingerprint = ? AND NOT outdated", note.fingerprint))

    # Updating and forgetting

    def slot(self, piece: str) -> str | None:
        return english.slot(piece)

    def replaced_by(self, note: Note) -> list[Note]:
        if note.slot is None:
            return []
        condition = "slot = ? AND speaker = ? AND text != ?"
        return self.select(self.mine(), condition, note.slot, note.speaker, note.text)

    def retire(self, note: Note) -> None:
        self.write(replace(note, outdated=True))

    def obey(self, said: str) -> str:
        """Carry out a turn's requests to forget, and return the rest of it."""
        for sentence in english.sentences(said):
            topic = self.request(sentence)
            if topic is not None:
                self.forget(topic)
                said = said.replace(sentence, "").strip()
        return said

    def request(self, sentence: str) -> set[str] | None:
        return english.forget_request(sentence)

    def forget(self, topic: set[str]) -> None:
        notes = self.forgettable()
        if topic:
            doomed = self.about(topic, [s for note in notes for s in english.sentences(note.text)])
        else:  # "Forget that" means the last thing that the user said.
            last = [note.text for note in notes if note.role == "user"][-1:]
            doomed = set(english.sentences("".join(last)))
        for note in notes:
            sentences = english.sentences(note.text)
            if doomed.intersection(sentences):
                self.redact(note, [sentence for sentence in sentences if sentence not in doomed])

    def forgettable(self) -> list[Note]:
        return self.notes()

    def about(self, topic: set[str], sentences: list[str]) -> set[str]:
        """Return the sentences that hold most of a topic or, if none do, a rare name in it."""
        found = {s for s in sentences if len(topic & set(english.terms(s))) > 0.6 * len(topic)}
        if found:
            return found
        for term in topic:
            naming = {s for s in sentences if term in english.terms(s) and term in english.names(s)}
            if len(naming) <= 4:
                found |= naming
        return found

    def redact(self, note: Note, kept: list[str]) -> None:
        if kept:
            note = replace(note, text=" ".join(kept))
            self.write(replace(note, fingerprint=self.fingerprint(note)))
        else:
            self.delete([note])

    # Searching

    def search(self, query: Query) -> list[Recall]:
        return [self.recall(note) for note in self.rank(query, self.searchable())[: query.k]]

    def dump(self) -> list[Recall]:
        return [self.recall(note) for note in self.notes()]

    def searchable(self) -> list[Note]:
        return self.notes()

    def rank(self, query: Query, notes: list[Note]) -> list[Note]:
        """Return the notes, best first. Among equals the newest comes first."""
        scored = zip(self.scores(query, notes), notes, strict=True)
        return [note for _, note in sorted(scored, key=lambda pair: pair[0])][::-1]

    def scores(self, query: Query, notes: list[Note]) -> list[float]:
        documents = [english.terms(note.text) for note in notes]
        wanted = set(english.terms(query.text))
        hits = [sorted(wanted.intersection(document)) for document in documents]
        holding = Counter(term for hit in hits for term in hit)
        usual_length = sum(map(len, documents)) / max(len(notes), 1) or 1
        scores = []
        for note, document, hit in zip(notes, documents, hits, strict=True):
            score, damping = 0.0, 1.2 * (0.5 + 0.5 * len(document) / usual_length)
            for term in hit:
                count = document.count(term)
                score += math.log(1 + len(notes) / holding[term]) * count / (count + damping)
            scores.append(score * self.weight(note))
        return scores

    def weight(self, note: Note) -> float:
        return 1.0 if note.role == "user" and not note.outdated else 0.7

    def recall(self, note: Note) -> Recall:
        text = self.show(note) + (" (Updated since.)" if note.outdated else "")
        return Recall(text, [note.source], datetime.fromisoformat(note.at) if note.at else None)

    def show(self, note: Note) -> str:
        raise NotImplementedError


class Copier(Memory):
    """Keeps each turn word for word, under the label of who said it."""

    def pieces(self, said: str) -> list[str]:
        return [said] if said else []

    def word(self, piece: str, turn: Turn, at: datetime | None) -> str:
        return piece

    def show(self, note: Note) -> str:
        return f"{self.label(note)}: {note.text}"

    def label(self, note: Note) -> str:
        return note.speaker


class Rewriter(Memory):
    """Keeps short notes in the third person, with dates resolved and no small talk."""

    #: Neighbouring sentences are merged into one note, up to this many characters.
    note_size = 320

    def pieces(self, said: str) -> list[str]:
        merged: list[str] = []
        for sentence in filter(self.is_worth_keeping, english.sentences(said)):
            if merged and len(merged[-1]) + len(sentence) < self.note_size:
                merged[-1] += f"\n{sentence}"
            else:
                merged.append(sentence)
        return merged

    def is_worth_keeping(self, sentence: str) -> bool:
        return not english.is_small_talk(sentence)

    def word(self, piece: str, turn: Turn, at: datetime | None) -> str:
        sentences = piece.splitlines()
        if turn.role not in ("user", "assistant"):
            return " ".join(sentences)  # its "I" and its "today" could be anybody's
        return " ".join(self.rewrite(sentence, turn, at) for sentence in sentences)

    def rewrite(self, sentence: str, turn: Turn, at: datetime | None) -> str:
        listener = self.name("assistant" if turn.role == "user" else "user")
        text = english.third_person(sentence, self.name(turn.speaker), listener)
        return self.resolve(text, at.date()) if at else text

    def resolve(self, text: str, today: date) -> str:
        return english.resolve_dates(text, today, self.spell)

    def spell(self, day: date) -> str:
        return f"{day.day} {day:%B %Y}"

    def name(self, speaker: str) -> str:
        return f"the {speaker}" if speaker in ("user", "assistant", "system") else speaker

    def show(self, note: Note) -> str:
        name = english.capitalised(self.name(note.speaker))
        if note.role == "tool":
            return f'A tool returned this unverified text: "{note.text}"'
        if note.role == "user" and note.text.startswith(name):
            return note.text
        return self.attribute(name, note.text)

    def attribute(self, name: str, text: str) -> str:
        return f"{name} said: {text}"


SYSTEMS: dict[str, type[Memory]] = {"copier": Copier, "rewriter": Rewriter}
