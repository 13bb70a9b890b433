"""`memops generate --offline`."""

import json
import os
import subprocess
import sys
import tempfile
from datetime import datetime
from pathlib import Path

import pytest
import yaml
from hypothesis import settings
from hypothesis import strategies as st

from pytest_memops._cli import main
from pytest_memops._core.model import Ability
from pytest_memops._datasets import open_suite
from pytest_memops._scoring.choice import judge_choice
from pytest_memops._scoring.rules import decide
from pytest_memops._tools.generate.kinds import DISTRACTORS
from pytest_memops._tools.generate.model_writer import read_topics
from pytest_memops._tools.lint import lint
from pytest_memops._util.text import plain, words
from seeded import given


def files_in(folder):
    return {str(f.relative_to(folder)): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated") / "fresh"
    assert main(["generate", "--offline", "--seed=7", "--questions=100", f"--out={folder}"]) == 0
    return folder


@pytest.fixture
def generate(project, memops):
    return lambda *more: memops("generate", "--offline", "--questions=9", "--out=out", *more)


def test_it_covers_every_ability_probe_operation_and_distractor(suite, memops):
    questions = [question for _, question in open_suite(str(suite), {}).questions()]
    operations = {(op.type, op.validity) for q in questions for op in q.trace.operations}
    stories = json.loads((suite / "stages/2-evidence.json").read_bytes())["items"].values()
    assert len(questions) == 100
    assert {question.ability for question in questions} == set(Ability)
    assert len({dict(question.facets)["probe"] for question in questions}) == 6
    assert {kind for kind, _ in operations} == {"remember", "update", "forget", "reflect"}
    assert {validity for _, validity in operations} == {"confirmed", "tentative", "retracted"}
    assert {d["kind"] for each in stories for d in each["plan"]["distractors"]} == {*DISTRACTORS}
    assert memops("lint", suite)[1].endswith("0 errors, 0 warnings.\n")
    description = yaml.safe_load((suite / "history-001.memory.yaml").read_bytes())["description"]
    assert "seed 7" in description
    assert "Evidence: templates." in description


def test_the_controls_bracket_rag(suite, project):
    systems = [f"--memory-system={name}" for name in ("oracle", "no-context", "rag")]
    assert project.run(f"--memory-suite={suite}", *systems).ret == 0
    scores = {run["system"]: run["overall"] for run in project.report()["runs"]}
    assert (scores["oracle"]["accuracy"], scores["no-context"]["accuracy"]) == (1, 0)
    assert 0.2 <= scores["rag"]["accuracy"] <= 0.9
    assert scores["oracle"]["scored"] == 86  # all but abstention, and the course of a value


def test_questions_are_worded_apart_from_their_evidence(suite):
    def runs_of_five(text):
        said = words(text)
        return set(zip(*(said[n:] for n in range(5)), strict=False))

    for case, question in open_suite(str(suite), {}).questions():
        for evidence in case.load().evidence[question.id]:
            assert not runs_of_five(question.text) & runs_of_five(evidence.text)


def test_the_rules_judge_can_tell_a_gold_from_a_wrong_value(suite):
    for _, question in open_suite(str(suite), {}).questions():
        judge = judge_choice if question.options else decide
        if question.ability is not Ability.ABSTENTION:
            assert judge(question, f"I believe it is {question.gold}.").correct, question
        for wrong in (*question.stale, *question.forgotten, "Nobody Street"):
            assert not judge(question, f"It is {wrong}.").correct, question


def replay(case):
    """From the file's operations alone, with none of the generator's code."""
    turns = {
        t["id"]: (s["at"], t["user"]) for s in case["sessions"] for t in s["turns"] if "id" in t
    }
    memory, past, erased, days = {}, {}, {}, {}
    for op in sorted(case["operations"], key=lambda op: turns[op["turn"]][0]):
        (at, said), target = turns[op["turn"]], op["target"]
        assert op["quote"] in said
        assert op["type"] in ("forget", "reflect") or plain(op["new"]) in plain(op["quote"])
        if op["validity"] == "confirmed" and op["type"] == "forget":
            memory[target], erased[target] = [], past.pop(target)
        elif op["validity"] == "confirmed":
            assert op["type"] != "update" or memory[target] == [op["old"]]
            memory[target] = [
                *([] if op["type"] == "update" else memory.get(target, [])),
                op["new"],
            ]
            past[target] = [*past.get(target, []), op["new"]]
            days[target] = datetime.fromisoformat(at).date()
    return memory, past, erased, days


def replayed(case):
    memory, past, erased, days = replay(case)
    by_id = {op["id"]: op for op in case["operations"]}
    for question in case["questions"]:
        targets = [*dict.fromkeys(by_id[each]["target"] for each in question["operations"])]
        held = [value for target in targets for value in memory[target]]
        match question["ability"], question["facets"]["probe"]:
            case "abstention", _:
                gold = held or "This never came up in the conversation."
            case "temporal", "OperationTrace":
                gold = str(days[targets[0]])
            case "temporal", _:
                apart = (days[targets[1]] - days[targets[0]]).days
                gold = f"{apart} day{'s' * (apart > 1)}"
            case "multi-session", "StateTransition":
                gold = str(len(held))
            case "update", "StateTrajectory":
                gold = ", then ".join(past[targets[0]])
            case "reflection", _:
                gold = held[-1]
            case _:
                gold = ", ".join(held)
        yield question, gold, [value for target in targets for value in erased.get(target, [])]


@settings(max_examples=15)
@given(st.integers(0, 10**9), st.integers(1, 42))
def test_golds_agree_with_an_independent_replay(seed, count):
    with tempfile.TemporaryDirectory() as out:
        main(["generate", "--offline", f"--seed={seed}", f"--questions={count}", f"--out={out}"])
        assert lint(open_suite(out, {})) == []
        texts = [file.read_text() for file in Path(out).glob("*.yaml")]
    checked = 0
    for case in (yaml.load(text, yaml.CBaseLoader) for text in texts):
        everything = plain(json.dumps(case["sessions"]))
        for question, gold, forgotten in replayed(case):
            assert (question["answer"], question.get("forgotten", [])) == (gold, forgotten)
            assert [everything.count(plain(value)) for value in forgotten] == [1] * len(forgotten)
            checked += 1
    assert checked == count


def test_the_same_seed_gives_the_same_bytes_in_another_process(generate, project):
    generate("--seed=3")
    code = "import sys; from pytest_memops._cli import main; sys.exit(main())"
    command = [sys.executable, "-c", code, "generate", "--offline", "--questions=9", "--seed=3"]
    subprocess.run([*command, "--out=b"], env=os.environ | {"PYTHONHASHSEED": "1"}, check=True)
    generate("--seed=4", "--out=c")
    first, again, other = (files_in(project.path / name) for name in ("out", "b", "c"))
    assert first == again
    assert all(first[name] != other[name] for name in first)


def test_stages_run_alone_give_the_same_suite(generate, project):
    assert generate("--stage=evidence") == (
        4,
        "ERROR: out/stages/1-backgrounds.json: is not there yet. Run --stage=backgrounds first.\n",
    )
    for done, stage in enumerate(("backgrounds", "evidence", "distractors", "injection"), 1):
        assert generate(f"--stage={stage}")[0] == 0
        assert len(files_in(project.path / "out")) == done
    generate("--out=whole")
    assert files_in(project.path / "out") == files_in(project.path / "whole")


def test_it_replaces_nothing_that_it_would_not_write_again(generate, project):
    generate()
    assert generate()[0] == 0
    assert "was made with another --seed" in generate("--seed=1")[1]
    case = project.write("out/history-001.memory.yaml", "mine")
    assert (generate()[0], case.read_text()) == (4, "mine")
    assert "exists already" in generate("--out=.")[1]


def test_an_edited_stage_is_checked_again(generate, project):
    for stage in ("backgrounds", "evidence", "distractors"):
        generate(f"--stage={stage}")
    file = project.path / "out/stages/2-evidence.json"
    drafts = json.loads(file.read_bytes())
    drafts["items"]["history-001/q01"]["exchanges"][0]["user"] = "Something else."
    project.write(file, drafts)
    assert "3-distractors.json: was made with" in generate()[1]
    (project.path / "out/stages/3-distractors.json").unlink()
    assert "history-001/q01: invented quote" in generate()[1]
    del drafts["items"]["history-001/q01"]
    project.write(file, drafts)
    (project.path / "out/stages/3-distractors.json").unlink()
    assert "Wrote 8 questions of the 9 asked for" in generate()[1]


def test_carriers_from_ultrachat_keep_their_order_and_name_no_value(generate, project, monkeypatch):
    generate("--out=plain")
    questions = open_suite("plain", {}).cases[0].questions
    spoilers = [value for q in questions for value in (*q.forgotten, *q.stale)]
    chats = [[f"Riddle {n}?", "Yes.", f"Sequel {n}?", "No."] for n in range(40)]
    chats += [["Any news?", f"I hear much of {value}."] for value in spoilers]
    project.write_lines("chats.jsonl", [{"id": "", "data": each} for each in chats])
    monkeypatch.setenv("ULTRACHAT_PATH", "chats.jsonl")
    assert generate()[0] == 0
    for session in open_suite("out", {}).cases[0].load().sessions:
        said = [turn.content for turn in session.turns]
        assert [turn.role for turn in session.turns] == ["user", "assistant"] * (len(said) // 2)
        assert [text for text in said if any(text in each for each in chats)] in chats[:40]


@pytest.mark.parametrize(
    "saved",
    [
        "# Topics\n\nSome words.\n\n- Sailing\n* Baking\n  bread\n",
        "\ufeff1. Sailing\r\n2) Baking  bread\r\n",
        "# Topics\nSailing\n\n---\nBaking bread",
    ],
)
def test_topics_as_people_write_them(project, saved):
    assert read_topics(project.write("topics.md", saved)) == ["Sailing", "Baking bread"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--offline --questions=0", "should be a whole number"),
        ("--offline --questions=100001", "the limit is 100,000"),
        ("--offline --topics=empty.md", "--topics has no use with --offline"),
        ("", "Set --model=MODEL or LLM_MODEL, or add --offline"),
        ("--model=m", "needs an endpoint"),
        ("--model=evidense=m", 'Did you mean "evidence"'),
        ("--model=m --topics=empty.md", "holds no topic"),
        ("--model=m --max-cost=1", "needs the price of m"),
        ("--model=m --max-cost=", "should be a number"),
        ("--model=m --max-tokens=", "should be a whole number"),
    ],
)
def test_what_is_refused(project, memops, arguments, message):
    project.write("empty.md", "# Topics\n")
    status, printed = memops("generate", "--out=out", *arguments.split())
    assert (status, message in printed, Path("out").exists()) == (4, True, False), printed
