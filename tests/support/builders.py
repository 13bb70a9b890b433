"""Small, fictional datasets and systems for the tests."""


def turn(content, evidence=None, role="user"):
    label = {} if evidence is None else {"has_answer": evidence}
    return {"role": role, "content": content, **label}


def row(question_id, kind="single-session-user", sessions=None, **changes):
    """A LongMemEval question. `sessions` maps a date to its turns."""
    if sessions is None:
        sessions = {
            "2023/05/01 (Mon) 10:00": [turn("The weather was dull all week.")],
            "2023/05/07 (Sun) 10:00": [
                turn(f"Locker {question_id} opens with w{question_id}w.", True)
            ],
        }
    return {
        "question_id": question_id,
        "question_type": kind,
        "question": f"What opens locker {question_id}?",
        "answer": f"w{question_id}w",
        "question_date": "2023/06/30 (Fri) 09:00",
        "haystack_session_ids": [
            f"answer_{n}" if any(t.get("has_answer") for t in turns) else f"filler_{n}"
            for n, turns in enumerate(sessions.values())
        ],
        "haystack_dates": list(sessions),
        "haystack_sessions": list(sessions.values()),
        **changes,
    }


def rows(count, kind="single-session-user", prefix="q"):
    return [row(f"{prefix}{number}", kind) for number in range(count)]


def mixed_rows(each):
    return [*rows(each), *rows(each, "temporal-reasoning", "t")]


def conversation(sample_id, texts, qa):
    """A LoCoMo record with one session, whose turns are D1:1, D1:2 and so on."""
    turns = [
        {"speaker": ("Ada", "Bo")[n % 2], "dia_id": f"D1:{n + 1}", "text": text}
        for n, text in enumerate(texts)
    ]
    session = {"session_1": turns, "session_1_date_time": "1:56 pm on 7 May, 2023"}
    return {"sample_id": sample_id, "conversation": {"speaker_a": "Ada", **session}, "qa": qa}


def conversations(count, questions):
    def one(name):
        texts = [f"Locker {name}x{n} opens with w{name}x{n}w." for n in range(questions)]
        qa = [
            {
                "question": f"What opens locker {name}x{n}?",
                "answer": f"w{name}x{n}w",
                "evidence": [f"D1:{n + 1}"],
                "category": 4,
            }
            for n in range(questions)
        ]
        return conversation(name, texts, qa)

    return [one(f"c{number}") for number in range(count)]


CASE = """\
format: 1
sessions:
  - id: spring
    at: 2024-03-02 09:30
    turns:
      - user: I live in Rome, near the Café Álvaro 🙂.
        id: rome
      - assistant: That is a fine part of town.
  - at: 2024-06-11
    turns:
      - user: We have moved to Oslo.
        id: oslo
questions:
  - id: city
    ability: update
    question: Where do I live?
    answer: Oslo
    evidence: oslo
    stale: [Rome]
  - id: earlier
    ability: extraction
    question: Which café is near me?
    answer: Álvaro 🙂
    evidence: [rome]
    after: spring
"""

#: Forgets every turn that holds one of the words in $LOSE, and logs its life to events.log.
NOTEBOOK = """
import os
import pytest
from pytest_memops import Recall

def log(event):
    with open(os.path.join(os.path.dirname(__file__), "events.log"), "a") as file:
        file.write(f"{event}\\n")

class Notebook:
    def __init__(self, scope):
        log("open")
        self.scope, self.notes = scope, []

    def add(self, session):
        lose = set(os.environ.get("LOSE", "").split())
        kept = [t for t in session.turns if not lose & set(t.content.split())]
        self.notes += [Recall(t.content, [t.id], session.at) for t in kept]

    def search(self, query):
        return self.notes[-query.k:]

    def close(self):
        log("close")

@pytest.fixture(scope="session")
def notebook():
    return Notebook
"""

#: For a system that calls its model.
CHAT = """
import openai

def client(scope, **settings):
    return openai.OpenAI(base_url=scope.llm.base_url, api_key=scope.llm.api_key, **settings)

def chat(scope, text, **settings):
    messages = [{"role": "user", "content": text}]
    with client(scope) as sdk:
        reply = sdk.chat.completions.create(model=scope.llm.model, messages=messages, **settings)
    return reply.choices[0].message.content
"""
