"""Sets the stories' exchanges into carrier conversations, and writes each history as a case."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import groupby
from pathlib import Path
from random import Random

from pytest_memops._core.model import Case, Evidence, History, Operation, Trace
from pytest_memops._core.protocol import Session
from pytest_memops._datasets.casefile.reader import SUFFIXES
from pytest_memops._datasets.casefile.writer import as_yaml
from pytest_memops._datasets.timeline import Message, Timeline
from pytest_memops._tools.generate.filler import Conversation, FillerPool
from pytest_memops._tools.generate.kinds import MOVES, replay
from pytest_memops._tools.generate.plan import as_question, calendar, history_name
from pytest_memops._tools.generate.script import Exchange, WrittenStory
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import creating, read_text, shown


def write_suite(
    folder: Path, seed: int, written: Sequence[WrittenStory], carriers: FillerPool, description: str
) -> None:
    """Write a case file for each history. All are made before any is written; none is replaced."""
    files = {}
    for number, stories in groupby(written, key=lambda each: each.story.history):
        case = _case(seed, number, list(stories), carriers)
        files[folder / f"{case.id}{SUFFIXES[0]}"] = as_yaml(case, description)
    for path, text in files.items():
        if path.exists() and read_text(path) != text:
            raise InputError(
                f"{shown(path)}: differs from what would be written. Delete the folder's case "
                "files to make them again."
            )
    for path, text in files.items():
        if not path.exists():
            with creating(path) as partial:
                partial.write_bytes(text.encode())


def _case(seed: int, number: int, written: Sequence[WrittenStory], carriers: FillerPool) -> Case:
    name, random = history_name(number), Random(f"{seed} injection {number}")
    questions = [as_question(each.story, each.script.question) for each in written]
    # Each subject is screened under its plain name as well as in the question's words.
    screened = {
        replace(question, text=text): [exchange.quote for exchange in each.script.exchanges]
        for question, each in zip(questions, written, strict=True)
        for text in (question.text, each.story.names["name"])
    }
    fit = carriers.fit_for(name, screened, ())
    due = defaultdict[datetime, list[Exchange]](list)
    for at, exchange in (pair for each in written for pair in each.exchanges()):
        due[at].append(exchange)
    dates = calendar(seed, number)
    chosen = [next(fit) for _ in dates]
    listed = [
        (at, _injected(carriers.conversations[carrier], due[at], random))
        for at, carrier in zip(dates, chosen, strict=True)
    ]
    sessions = dict(zip(dates, Timeline(listed).sessions, strict=True))
    labels = [[*_labels(each, sessions)] for each in written]
    dated = sorted((pair for own in labels for pair in own), key=lambda pair: _place(pair[0]))
    operations = tuple(operation for _, operation in dated)
    evidence = {}
    for index, own in enumerate(labels):
        confirmed = [pair for pair in own if pair[1].validity == "confirmed"]
        evidence[questions[index].id] = tuple(cited for cited, _ in confirmed)
        trace = Trace(operations, tuple(operation for _, operation in confirmed), ())
        questions[index] = replace(questions[index], trace=trace)
    history = History(tuple(sessions.values()), evidence)
    return Case(id=name, questions=tuple(questions), load=lambda: history, digest="")


def _injected(carrier: Conversation, due: Sequence[Exchange], random: Random) -> list[Message]:
    """Return the carrier with each exchange set in where the user would speak next."""
    messages = list(carrier)
    for exchange in due:
        ends = [n for n, message in enumerate(messages, 1) if message.role == "assistant"]
        place = random.choice([0, *ends])
        said = {"user": exchange.user, "assistant": exchange.assistant}
        messages[place:place] = [Message(role, role, text) for role, text in said.items()]
    return messages


def _labels(
    written: WrittenStory, sessions: Mapping[datetime, Session]
) -> Iterator[tuple[Evidence, Operation]]:
    """Yield each step's evidence and operation. Only what is left in memory is needed."""
    steps, held = written.story.steps, replay(written.story.steps).held
    for index, (step, exchange) in enumerate(zip(steps, written.script.exchanges, strict=True)):
        session, move = sessions[step.at], MOVES[step.move]
        turn = next(t for t in session.turns if (t.role, t.content) == ("user", exchange.user))
        old = replay(steps[:index]).value_of(step.target)
        operation = Operation(
            type=move.type,
            validity=move.validity,
            target=step.target,
            old=old if move.type in ("update", "forget") else None,
            new=step.value,
            turn=turn.id,
            quote=exchange.quote,
        )
        yield Evidence(session, turn, exchange.quote, needed=step in held), operation


def _place(evidence: Evidence) -> tuple[datetime | None, int]:
    return evidence.session.at, evidence.session.turns.index(evidence.turn)
