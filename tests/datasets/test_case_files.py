"""Our own format, and the bundled suite."""

import json
from collections import Counter
from pathlib import Path

import jsonschema
import pytest
import yaml

from builders import CASE
from pytest_memops._core.model import Ability
from pytest_memops._datasets import load_suite, starter_folder
from pytest_memops._datasets.casefile.reader import read_case
from pytest_memops._datasets.casefile.schema import json_schema
from pytest_memops._util.errors import InputError


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(content):
        path = tmp_path / "ana.memory.yaml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_case(path)

    return read


@pytest.mark.parametrize("typed", ["no", "010", "12:30", "1e3", "1.10", "null", "2024-01-02"])
def test_a_value_stays_the_text_that_was_typed(read, typed):
    assert read(CASE.replace("answer: Oslo", f"answer: {typed}")).questions[0].gold == typed


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CASE.replace("\n", "\r\n"),
        f"# A title\n\n---\n{CASE}\n\n",
        CASE.replace("ability: update", "Ability: Update"),
        CASE.replace("2024-06-11", "11 June 2024"),
        CASE.replace("evidence: oslo", "evidence:\n      - turn: oslo"),
    ],
)
def test_a_file_typed_another_way_is_the_same_case(read, saved):
    assert read(saved).digest == read(CASE).digest


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "evidence: oslo",
            "evidence: osl",
            ':18: question "city": evidence "osl" is not a turn id. Did you mean "oslo"?',
        ),
        (
            "evidence: oslo",
            "evidense: oslo",
            ':18: questions[0].evidense is not a known key. Did you mean "evidence"?',
        ),
        ("evidence: oslo", "evidence: [{turn: oslo, quote: Bergen}]", 'does not say "Bergen"'),
        ("evidence: [rome]", "evidence: [oslo]", "comes after the question is asked"),
        ("after: spring", "after: sprung", 'Did you mean "spring"?'),
        ("stale: [Rome]", "forgotten: [Paris]", "is never said"),
        ("stale: [Rome]", "forgotten: [Oslo]", "holds a forgotten value"),
        ("stale: [Rome]", "answer: Bergen", ':19: "answer" is given twice'),
        ("    answer: Oslo\n", "", 'needs an "answer"'),
        ("ability: update", "ability: updating", ":15: questions[0].ability should be"),
        ("id: earlier", "id: city", "already taken"),
        ("id: oslo", "id: rome", ':12: the id "rome" is already taken'),
        ("      - assistant:", "        assistant:", 'needs either "user" or "assistant"'),
        ("2024-06-11", "06/11/2024", ":9: sessions[1].at"),
        ("2024-06-11", "2024-06-11T10:00+02:00", "time zone"),
        ("  - at: 2024-06-11\n    turns", "  - turns", "Date all or none"),
        ("We have moved", "News: we have moved", ":11: mapping values"),
        ("answer: Oslo", "answer: !important Oslo", "must be in quotes"),
        ("stale: [Rome]", "stale: &a [*a]", "must be in quotes"),
        ("stale: [Rome]", "stale: " + "[" * 50, "nested more than"),
        ("format: 1", "format: 2", "Upgrade pytest-memops"),
        ("format: 1", "", 'needs the line "format: 1"'),
        (CASE, "", "is empty"),
        (CASE, f"{CASE}---\n{CASE}", "several documents"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_named_with_its_place(read, old, new, message):
    with pytest.raises(InputError, match=r"^ana\.memory\.yaml:\d+: ") as error:
        read(CASE.replace(old, new))
    assert message in str(error.value)


def test_a_broken_case_file_is_a_usage_error(project):
    project.write("cases/ana.memory.yaml", CASE.replace("evidence: oslo", "evidence: osl"))
    assert "cases/ana.memory.yaml:18" in project.refuses("--memory-system=rag")


def test_files_of_one_name_need_their_own_names(project):
    project.write("a/ana.memory.yaml", CASE)
    project.write("b/ana.memory.yaml", CASE)
    assert "more than one history is called ana" in project.refuses("--memory-system=rag")
    project.write("b/ana.memory.yaml", f"name: other\n{CASE}")
    project.run("--memory-system=rag").assert_outcomes(passed=4)


def test_a_forgotten_value_in_the_context_is_wrong(project):
    project.write("ana.memory.yaml", CASE.replace("stale: [Rome]", "forgotten: [Rome]"))
    project.run("--memory-system=notebook", "--memory-system=oracle", "-k", "city")
    verdicts = [(each["outcome"], each["leaked"]) for each in project.verdicts()]
    assert verdicts == [("wrong", ["Rome"]), ("correct", [])]


def test_the_published_schema_is_current_and_accepts_our_files():
    schema = json.loads((Path(__file__).parents[2] / "docs/memory.schema.json").read_bytes())
    assert schema == json_schema()
    for text in (CASE, *(path.read_bytes() for path in starter_folder().glob("*.yaml"))):
        jsonschema.validate(yaml.load(text, yaml.BaseLoader), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.load(CASE.replace("stale", "stail"), yaml.BaseLoader), schema)


def test_the_starter_covers_each_ability_over_long_histories(tmp_path):
    suite = load_suite("starter", starter_folder(), tmp_path)
    counts = Counter(question.ability for _, question in suite.questions())
    assert all(counts[ability] >= 20 for ability in Ability)
    histories = [case.load().sessions for case in suite.cases]
    tokens = [sum(len(turn.content) for s in each for turn in s.turns) / 4 for each in histories]
    assert sum(size > 4000 for size in tokens) >= 6, "one that fits the budget needs no search"
    assert sum(size >= 4 * 4000 for size in tokens) >= 4


def test_the_starter_is_solvable_and_needs_memory(project):
    project.run("--memory-system=oracle", "--memory-system=no-context")
    assert [project.overall(run)["accuracy"] for run in (0, 1)] == [1, 0]
