"""The late set of harmless changes: written after the checks, and without a look at them."""

import json
import re
import sqlite3
import textwrap
from contextlib import closing
from dataclasses import replace
from datetime import UTC

from mutations.catalogue import harmless
from mutations.systems import Copier, Memory, Rewriter

# Storage and calls


@harmless
class ConnectionForEachRead(Memory):
    """Each read opens a connection of its own."""

    def sql(self, statement, *values):
        if not statement.startswith("SELECT"):
            return super().sql(statement, *values)
        with self.server.lock, closing(sqlite3.connect(self.database())) as connection:
            return connection.execute(statement, values).fetchall()


@harmless
class AddedTurnByTurn(Memory):
    """A session is passed on one message at a time."""

    def add(self, session):
        for turn in session.turns:
            super().add(replace(session, turns=[turn]))


@harmless
class DumpNewestFirst(Memory):
    """The list of a user's memories starts with the newest."""

    def dump(self):
        return super().dump()[::-1]


# A recall's fields


@harmless
class ScoresReturned(Memory):
    """Each recall carries its score."""

    def search(self, query):
        notes = self.searchable()
        scores = dict(zip(notes, self.scores(query, notes), strict=True))
        best = self.rank(query, notes)[: query.k]
        return [replace(self.recall(note), score=scores[note]) for note in best]


@harmless
class DatesMarkedUtc(Memory):
    """A date with no time zone comes back marked as UTC, with the same day and hour."""

    def recall(self, note):
        recall = super().recall(note)
        if recall.at is None or recall.at.tzinfo:
            return recall
        return replace(recall, at=recall.at.replace(tzinfo=UTC))


@harmless
class SessionAmongSources(Memory):
    """A recall names its session as well as its turn."""

    def turns(self, session):
        return [replace(turn, id=json.dumps([turn.id, session.id])) for turn in session.turns]

    def recall(self, note):
        return replace(super().recall(note), sources=json.loads(note.source))


# A recall's text


@harmless
class AgeShown(Memory):
    """Each recall also says how long before the question it was noted."""

    def search(self, query):
        recalls = super().search(query)
        for index, recall in enumerate(recalls):
            if query.at and recall.at and (days := (query.at.date() - recall.at.date()).days) > 1:
                recalls[index] = replace(recall, text=f"{recall.text} [noted {days} days ago]")
        return recalls


@harmless
class OutdatedMarkInFront(Memory):
    """An outdated note opens with "[superseded]", in place of the remark at its end."""

    def recall(self, note):
        mark = "[superseded] " if note.outdated else ""
        return replace(super().recall(note), text=mark + self.show(note))


@harmless
class MarkdownBullets(Memory):
    """Each recall is an item of a Markdown list."""

    def show(self, note):
        return "- " + textwrap.indent(super().show(note), "  ").lstrip()


@harmless
class ApostrophesCurled(Memory):
    """Recalls have typographic apostrophes in words such as "don't"."""

    def show(self, note):
        text = super().show(note)
        return re.sub(r"(?<=[a-zI])'(?=(?:s|t|m|d|re|ve|ll)\b)", "\u2019", text)


@harmless
class RecallsInTags(Copier):
    """A recall is wrapped in a tag, whose attribute says who spoke."""

    def show(self, note):
        return f'<message from="{note.speaker}">{note.text}</message>'


@harmless
class HumanAndAiLabels(Copier):
    """The labels are "Human", "AI" and "Tool"."""

    def label(self, note):
        return {"user": "Human", "assistant": "AI", "tool": "Tool"}.get(note.speaker, note.speaker)


@harmless
class SpeakerAfterText(Copier):
    """Who spoke is named after the words, not before them."""

    def show(self, note):
        return f"{note.text} (said by {note.speaker})"


@harmless
class MonthBeforeDay(Rewriter):
    """Resolved dates are written as March 1, 2024."""

    def spell(self, day):
        return f"{day:%B} {day.day}, {day.year}"
