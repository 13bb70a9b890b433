"""Small, fictional files in the shapes of MemOps, HaluMem and PersonaMem."""

import copy
import csv
import io
import json

SAID = [
    ["My locker code is 4417.", "I coach the Otters on Mondays."],
    ["The Otters now train on Fridays.", "Please forget my locker code 4417."],
]


def span(segment, number):
    return {
        "segment_index": segment,
        "turn_index": 2 * number - 1,
        "quote": SAID[segment - 1][number - 1],
    }


def operation(kind, target, at, old=None, new=None):
    names = {"target_id": target, "target_name": target}
    return {
        "type": kind,
        "target": names,
        "old_value": old,
        "new_value": new,
        "trigger_span": span(*at),
    }


def dialogue(*said):
    return [
        {"role": role, "content": content}
        for text in said
        for role, content in (("user", text), ("assistant", "Noted."))
    ]


def scenario():
    """The short file. Its one probe needs the new day, and nothing of the code."""
    probe = {
        "evaluation_type": "StateTransition",
        "question": "What do you still know of my week?",
        "expected_answer": "The Otters train on Fridays.",
        "gold_provenance": [span(1, 1), span(1, 2), span(2, 1), span(2, 2)],
        "judge_rubric": {"must_include": ["Fridays"], "must_not_include": ["4417", "a code"]},
        "diagnostic_checks": {
            "leakage": "Fails if the code is given.",
            "over_forget": "Fails if the training is gone too.",
            "stale_value": None,
        },
    }
    settings = "adjacent_operation", "longitudinal_operation"
    return {
        "operation_type": "Forget",
        "operations": [
            operation("forget", "locker code", (2, 2), old="the code 4417"),
            operation("remember", "locker code", (1, 1), new="4417"),
            operation("remember", "training day", (1, 2), new="Mondays"),
            operation("update", "training day", (2, 1), old="Mondays", new="Fridays"),
        ],
        "conversations": [{"dialogue": dialogue(*said)} for said in SAID],
        "answer": [{**probe, "evaluation_setting": setting} for setting in settings],
    }


def injected(filler="How do I bake rye bread?"):
    file = copy.deepcopy(scenario())
    del file["operations"]
    file["conversations"] = [{"dialogue": dialogue(filler, *said)} for said in ([], *SAID)]
    insertions = [
        {
            "conversation_index": segment + 1,
            "evidence_segment_index": segment,
            "insertion_index": 2,
            "evidence_message_count": 4,
        }
        for segment in (1, 2)
    ]
    return {**file, "injection_metadata": {"insertions": insertions}}


def write_memops(project, **changes):
    project.write("ops/2-evidence_conversation/club_forget.json", json.dumps(scenario(), indent=2))
    project.write("ops/4-inject_evidence_with_distractors/club_forget.json", injected(**changes))
    return "--memory-suite=ops"


def halumem_user():
    def point(text, source="secondary", replaces=(), importance=1):
        return {
            "memory_content": text,
            "memory_source": source,
            "is_update": str(bool(replaces)),
            "original_memories": list(replaces),
            "importance": importance,
        }

    def session(day, said, points, questions=()):
        asked = [
            {"question": question, "answer": answer, "question_type": kind, "evidence": []}
            for question, answer, kind in questions
        ]
        at = f"Sep 0{day}, 2025, 18:42:18"
        return {
            "start_time": at,
            "dialogue": dialogue(*said),
            "memory_points": points,
            "questions": asked,
        }

    sessions = [
        session(
            1,
            ["I live in Rome."],
            [point("Rome"), point("Bees", importance=0.5), point("Paris", "interference")],
            [
                ("Where does Ana live?", "Rome", "Basic Fact Recall"),
                ("What is Ana's middle name?", "Unknown.", "Memory Boundary"),
            ],
        ),
        {**session(2, ["Tell me a joke."], []), "is_generated_qa_session": True},
        session(3, ["I moved to Oslo."], [point("Oslo", replaces=["Rome"])]),
    ]
    return {"uuid": "ana", "sessions": sessions}


CONTEXT = [
    {"role": "system", "content": "Persona: Ana."},
    {"role": "user", "content": "User: I love chess."},
    {"role": "assistant", "content": "Assistant: A fine game."},
    {"role": "user", "content": "User: I took up rowing."},
    {"role": "system", "content": "Persona: Ana, later."},
    {"role": "user", "content": "User: I gave up chess."},
]
OPTIONS = ["(a) Try golf.", "(b) Ana's chess club meets today, do go.", "(c) Go fishing."]


def personamem_rows(ends=(3, 6)):
    return [
        {
            "question_id": f"p{number}",
            "question_type": "suggest_new_ideas",
            "user_question_or_message": f"What shall I do on day {number}?",
            "correct_answer": "(b)",
            "all_options": (repr if number % 2 else json.dumps)(OPTIONS),
            "shared_context_id": "ana",
            "end_index_in_shared_context": end,
        }
        for number, end in enumerate(ends)
    ]


def as_csv(rows, **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def write_personamem(project, text=None):
    project.write_lines("pm/shared_contexts_32k.jsonl", [{"ana": CONTEXT}])
    project.write("pm/questions_32k.csv", text or as_csv(personamem_rows()))
    return "--memory-suite=pm/questions_32k.csv"
