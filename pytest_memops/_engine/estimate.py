"""What a run would ask of its models, worked out without starting a system or making a call."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from pytest_memops._core.model import History, Question, Rubric, SuiteQuestion
from pytest_memops._core.protocol import Recall
from pytest_memops._core.results import Answer, Call
from pytest_memops._core.settings import Settings
from pytest_memops._engine.replay import make_query
from pytest_memops._engine.timing import Schedule
from pytest_memops._llm.chat import Request
from pytest_memops._scoring.diagnostics import diagnostic_messages
from pytest_memops._scoring.evidence import cut_to_context
from pytest_memops._scoring.judge_prompts import Prompt, likely_messages
from pytest_memops._scoring.readers import reader_messages
from pytest_memops._systems.builtin.transcript import as_recall
from pytest_memops._systems.capabilities import Capabilities
from pytest_memops._util.text import CHARS_PER_TOKEN, count_tokens

REPLY_TOKENS = 50


class ChatCalls(NamedTuple):
    """The calls to `chat` that a system with no other method would get."""

    feeding: int
    asking: int
    tokens: int


def count_chat_calls(asks: Sequence[SuiteQuestion], settings: Settings) -> ChatCalls:
    fed: list[int] = []
    asked: list[int] = []
    for case, group in groupby(asks, key=lambda ask: ask.case):
        assert case.load is not None
        history = case.load()
        schedule = Schedule(history, settings.for_own_answers(), by_chat=True)
        questions = [q for q in {ask.question for ask in group} if not schedule.reason_to_skip(q)]
        sessions = history.sessions[: max(map(schedule.point_of, questions), default=0)]
        fed += [count_tokens(t.content) for s in sessions for t in s.turns if t.role == "user"]
        for question in questions:
            times = 1 + len(schedule.early_points(question))
            asked += [count_tokens(question.with_options)] * times
    repeats = settings.repeats or 1
    return ChatCalls(len(fed) * repeats, len(asked) * repeats, sum(fed + asked) * repeats)


def estimate_calls(
    asks: Sequence[SuiteQuestion],
    capabilities: Capabilities,
    settings: Settings,
    prompts: Mapping[Rubric, Prompt],
    answers: Mapping[str, Answer],
) -> Iterator[Call]:
    """Yield the likely calls. A system is taken to fill the context as far as the history can."""
    reader, judge = settings.reader_model, settings.judge_model
    for case, group in groupby(asks, key=lambda ask: ask.case):
        history = case.load() if case.load and reader else None
        for question in (ask.question for ask in group):
            if history and reader:
                if Schedule(history, settings).reason_to_skip(question):
                    continue
                context = _context(history, question, capabilities, settings)
                yield _call(Request("reader", reader, reader_messages(question, context)), settings)
            if settings.mode == "answer" and judge:
                given = answers.get(question.id, Answer(text="." * REPLY_TOKENS * CHARS_PER_TOKEN))
                votes = likely_messages(question, given.text, prompts) * settings.votes
                for messages in (*votes, *diagnostic_messages(question, given)):
                    yield _call(Request("judge", judge, messages), settings)


def _context(
    history: History, question: Question, capabilities: Capabilities, settings: Settings
) -> list[Recall]:
    if capabilities.has_no_memory:
        return []
    if capabilities.sees_evidence:
        return [Recall(each.text, at=each.session.at) for each in history.evidence[question.id]]
    query = make_query(question.text, question.at, capabilities, settings)
    sessions = history.sessions[: Schedule(history, settings).point_of(question)]
    if capabilities.is_unranked:
        return cut_to_context((as_recall(s, [t]) for s in sessions for t in s.turns), query)
    return cut_to_context((as_recall(session, session.turns) for session in sessions), query)


def _call(request: Request, settings: Settings) -> Call:
    return request.as_call(request.estimated_tokens, REPLY_TOKENS, settings.prices)
