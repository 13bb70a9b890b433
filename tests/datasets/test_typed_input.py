"""Input that a reader could cut, skip or choke on without a word."""

import json

import pytest
from hypothesis import strategies as st

from builders import CASE, conversation, row, turn
from pytest_memops._datasets import records
from pytest_memops._datasets.casefile import writer
from pytest_memops._datasets.casefile.reader import read_case
from pytest_memops._datasets.casefile.rewriting import rewritten
from pytest_memops._datasets.casefile.yaml_text import YamlText
from pytest_memops._datasets.errata import read_errata
from pytest_memops._util.errors import InputError
from seeded import given
from serving import scripted

NOTEBOOK = "--memory-system=notebook"
HALF = "\ud83c"


def warnings(project):
    return " ".join(project.report()["runs"][0]["warnings"])


def test_files_that_look_like_cases_are_named_as_not_collected(project):
    """Field fault 33."""
    near = ["ana.memory.yaml.txt", "bo_memory.yaml", "cy.memory (1).yml", ".di.memory.yaml"]
    near += ["ed.yaml", "build/fay.memory.yaml", ".cases/deep/gus.memory.yaml"]
    others = ["node_modules/x/hal.memory.yaml", "env/ida.memory.yaml", "build/env/jo.memory.yaml"]
    others += [
        "drafts/kim.memory.yaml",
        "dist/lu.memory.yaml",
        "ok.memory.yaml~",
        "._ok.memory.yaml",
    ]
    for name in ["ok.memory.yaml", *near, *others, "env/pyvenv.cfg", "build/env/pyvenv.cfg"]:
        project.write(name, CASE)
    project.write("memory.yaml", "backend: redis\nsessions: 4\n")
    result = project.run(NOTEBOOK, "-q", "--ignore=drafts", "--ignore=dist")
    assert (result.ret, set(project.outcomes())) == (0, {"ok/city", "ok/earlier"})
    assert "not collected" in result.stdout.str()
    assert [name for name in near if name not in warnings(project)] == []
    assert [name for name in [*others, " memory.yaml,"] if name in warnings(project)] == []


def test_a_misnamed_case_is_named_where_the_starter_would_run_in_its_place(project):
    """Field fault 33."""
    project.write("ana.memory.yaml.txt", CASE)
    assert "not collected: ana.memory.yaml.txt" in project.run(NOTEBOOK, "--co").stdout.str()


def test_a_misnamed_case_is_named_in_a_suite_folder(project, memops):
    """Field fault 33."""
    project.write("cases/ana.memory.yaml.txt", CASE)
    assert "ana.memory.yaml.txt" in project.refuses(NOTEBOOK, "--memory-suite=cases")
    project.write("cases/bo.memory.yaml", CASE)
    project.run(NOTEBOOK, "--memory-suite=cases")
    assert "not collected: cases/ana.memory.yaml.txt" in warnings(project)
    assert "ana.memory.yaml.txt" in memops("lint", "cases")[1]


def test_a_folder_that_pytest_is_given_is_collected_whatever_its_name(project):
    """Field fault 33."""
    project.ini()
    project.write("build/ana.memory.yaml", CASE)
    project.run(NOTEBOOK, "build")
    assert (set(project.outcomes()), warnings(project)) == ({"ana/city", "ana/earlier"}, "")


def read_yaml(folder, text):
    (path := folder / "a.memory.yaml").write_text(text, encoding="utf-8")
    return YamlText(path).value


TYPED = [
    ("user: Order #4411 is late", "Order #4411 is late"),
    ("user: 🙂 It's #1: the best, #2 too  # a comment", "🙂 It's #1: the best, #2 too"),
    ("user: Order # 4411", "Order"),
    ("user: Order #4411\xa0is late", "Order #4411\xa0is late"),
    ("user: Press #", "Press #"),
    ("user: #4411 is late", "#4411 is late"),
    ("user: #4411 is\n  late", "#4411 is late"),
    ("user: It is\n  order #4411", "It is order #4411"),
    ("user: It is order\n  #4411, I think", "It is order #4411, I think"),
    ("user: Hello\n#id: old\n  #more", "Hello"),
    ('user: "Order #4411" #why', "Order #4411"),
    ("user: | #why\n  Order #4411", "Order #4411\n"),
    (r'user: "It is in C:\temp\new"', r"It is in C:\temp\new"),
    (r'user: "Plan C:\nrun"', "Plan C:\nrun"),
    ("answer: >5", ">5"),
    ("ability: update #why", "update"),
    ("evidence:\n  - rome #the first", ["rome"]),
    ("evidence: [1,2]", ["1", "2"]),
    ("facets:\n  type: Bug #2", {"type": "Bug #2"}),
    ("stale: #old ones\n  - Flat #2\n  - #3\n  #- Rome", ["Flat #2", "#3"]),
    ("stale: [12,500] #why", ["12,500"]),
    ("stale: [$1,200,000.50, 1,20,000 rupees,Rome]", ["$1,200,000.50", "1,20,000 rupees", "Rome"]),
    ("stale: [1,5 kg, 2 kg]", ["1,5 kg", "2 kg"]),
    ("stale: [March 3, 2024, May 4th, 2025]", ["March 3, 2024", "May 4th, 2025"]),
    ("stale: [12, 500]", ["12", "500"]),
    ("stale: [2019,2020]", ["2019", "2020"]),
    ('stale: ["1,5",Rome,  #the old one\n  Oslo]', ["1,5", "Rome", "Oslo"]),
    ("options: [100,200,300]", ["100", "200", "300"]),
    ("options: [1,200, 1,500]", ["1,200", "1,500"]),
]


@pytest.mark.parametrize(("typed", "value"), TYPED)
def test_unquoted_text_is_read_whole(tmp_path, typed, value):
    """Field fault 34."""
    assert [*read_yaml(tmp_path, f"format: 1\n{typed}\nid: x\n").values()] == ["1", value, "x"]


@pytest.mark.parametrize(("typed", "value"), TYPED)
def test_the_editor_saves_what_the_reader_read(tmp_path, typed, value):
    """Field fault 34."""
    text, key = f"format: 1\n{typed}\nid: x\n", typed.partition(":")[0]
    document = {"format": "1", key: value, "id": "x"}
    assert rewritten(text, document | {"id": "z"}) == text.replace("id: x", "id: z")
    changed = document | {key: "Room #7, 12,500"}
    assert read_yaml(tmp_path, rewritten(text, changed)) == changed


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("stale: [1,5]", "one number or two"),
        ("stale: [Order #4411]", '"#" would cut'),
        ("stale: [Rome, #4411,\n  Oslo]", '"#" would cut'),
        ("stale: [Rome, #red]", '"#" would cut'),
        ("turns: [{user: Order #4411 is late\n  }]", '"#" would cut'),
        ("user: Order #4411 is\n  late", '"#" would cut'),
        ("turns: [{user: Hello, world}]", 'a comma cuts off "world"'),
        ("questions: [{question: What is, at, answer: 12}]", 'a comma cuts off "at"'),
    ],
)
def test_text_with_two_readings_is_refused_with_its_line(tmp_path, typed, cause):
    """Field fault 34."""
    with pytest.raises(InputError, match=f"a.memory.yaml:2: .*{cause}"):
        read_yaml(tmp_path, f"format: 1\n{typed}\nid: x\n")


@pytest.mark.parametrize(
    ("text", "mend"),
    [(f"```yaml\n{CASE}```", "Markdown"), (CASE.replace(" ", "\xa0", 1), "no-break")],
)
def test_what_pasting_left_in_a_case_is_named(tmp_path, text, mend):
    with pytest.raises(InputError, match=mend):
        read_yaml(tmp_path, text)


@given(st.text(st.sampled_from([*"a1 #,:>|[]'\"\\\t\n🙂"]), max_size=12))
def test_what_the_writer_wrote_is_read_as_it_was(tmp_path_factory, text):
    content = {"user": text, "stale": [text, text]}
    assert read_yaml(tmp_path_factory.getbasetemp(), writer.dump(content)) == content


def test_a_system_is_told_the_whole_turn(project):
    """Field fault 34."""
    text = CASE.replace("We have moved", "Order #4411 took us").replace("[Rome]", "[12,500]")
    path = project.write("ana.memory.yaml", "\ufeff" + text.replace("\n", "\r\n"))
    project.run(NOTEBOOK)
    assert project.verdicts()[-1]["outcome"] == "correct"
    case = read_case(path)
    assert case.load().sessions[1].turns[0].content == "Order #4411 took us to Oslo."
    assert case.questions[0].stale == ("12,500",)


def test_an_id_in_a_list_of_errata_keeps_its_hash(project):
    path = project.write("errata.txt", "# Disputed\nana/order#2  #why\nana/city# why\n")
    assert [each.question_id for each in read_errata(path)] == ["ana/order#2", "ana/city"]


@pytest.mark.parametrize("exact", ["false", "true"])
def test_what_evidence_mode_cannot_check_is_skipped_with_the_key_to_use(project, memops, exact):
    """Field fault 35."""
    labels = {
        "bare": "ability: forgetting",
        "ruled-out": "ability: update, must_not_include: Rome",
        "check": "ability: extraction, checks: {leakage: Fails on Rome.}",
        "half": "ability: forgetting, forgotten: Rome, must_not_include: Álvaro",
        "listed": "ability: forgetting, forgotten: Rome, must_not_include: [Rome, the old city]",
    }
    asked = "  - {{id: {0}, question: Where is {0}, answer: Oslo, evidence: oslo, {1}}}\n"
    head = f"exact: {exact}\n{CASE.partition('questions:')[0]}questions:\n"
    project.write("a.memory.yaml", head + "".join(asked.format(*each) for each in labels.items()))
    project.run(NOTEBOOK)
    verdicts = {each["question_id"].removeprefix("a/"): each for each in project.verdicts()}
    assert verdicts.pop("listed")["outcome"] == "wrong"
    assert [each["outcome"] for each in verdicts.values()] == ["skipped"] * 4
    assert all('"forgotten"' in each["reason"] for each in verdicts.values())
    assert "warning: unchecked: " in memops("lint", "a.memory.yaml")[1]
    project.run(NOTEBOOK, "--memory-reader=extractive")
    assert "skipped" not in project.outcomes().values()


CUT = f"Locker a opens with waw. {HALF}"
CUT_FILES = {
    "longmemeval.json": [
        row(
            "a", sessions={"2023/05/01": [turn(CUT, True)]}, question=f"What opens {HALF} locker a?"
        )
    ],
    "locomo.json": [
        conversation(
            "a",
            [CUT],
            [{"question": "Locker?", "answer": CUT, "evidence": ["D1:1"], "category": 4}],
        )
    ],
    "a.memory.yaml": {
        "format": 1,
        "sessions": [{"turns": [{"user": f"🎉 {CUT}", "id": "t"}]}],
        "questions": [
            {"id": "q", "ability": "update", "question": "Locker?", "answer": CUT, "evidence": "t"}
        ],
    },
}


@pytest.mark.parametrize("name", CUT_FILES)
def test_a_dataset_with_half_an_emoji_runs(project, name):
    """Field fault 37."""
    project.write(name, json.dumps(CUT_FILES[name]))
    for _ in "read", "from the index":
        assert project.run(NOTEBOOK, f"--memory-suite={name}").ret == 0
        assert [*project.outcomes().values()] == ["correct"]


def test_answers_and_chat_logs_with_half_an_emoji_load(project, memops):
    """Field fault 37."""
    project.write_lines("answers.jsonl", [{"question_id": "a", "hypothesis": CUT}])
    project.run("--memory-answers=answers.jsonl", project.suite([row("a")]))
    assert project.outcomes() == {"a": "correct"}
    project.write_lines("chat.jsonl", [{"role": "user", "content": f"\udf89 🎉 {HALF}"}])
    assert memops("convert", "chat.jsonl", "--out=ana.memory.yaml")[0] == 0
    (session,) = read_case(project.path / "ana.memory.yaml").load().sessions
    assert session.turns[0].content == "\ufffd 🎉 \ufffd"


@given(
    st.lists(st.text(st.sampled_from([*'a\\ud83c"🎉', HALF, "\udf89"]), max_size=6), max_size=4),
    st.integers(1, 20),
)
def test_only_lone_halves_are_replaced_wherever_a_chunk_ends(tmp_path_factory, texts, chunk):
    """Field fault 37."""
    path = tmp_path_factory.getbasetemp() / "halves.json"
    path.write_text(json.dumps(texts))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(records, "_CHUNK", chunk)
        read = [json.loads(record.content) for record in records.read_records(path)]
    assert read == [t.encode("utf-16", "surrogatepass").decode("utf-16", "replace") for t in texts]


def test_a_system_that_returns_half_an_emoji_is_scored(project):
    """Field fault 37."""
    project.system("""
        class Mine(Notebook):
            def search(self, query):
                return [Recall(note.text + "\\ud83c", ["\\ud83c"]) for note in self.notes]
            def dump(self):
                return [note.text + "\\ud83c" for note in self.notes]
            def answer(self, query):
                return "waw \\ud83c"
            def describe(self):
                return {"\\ud83c": "\\ud83c"}
    """)
    suite = project.suite([row("a")])
    project.run("--memory-system=mine", suite, "--memory-reader=system", "--memory-diagnose")
    assert project.outcomes() == {"a": "correct"}


def test_a_server_that_returns_half_an_emoji_is_scored(project):
    """Field fault 37."""
    with scripted(search={"recalls": [{"text": CUT, HALF: 1}, HALF]}) as server:
        project.run(f"--memory-system={server.url}", project.suite([row("a")]))
    assert project.outcomes() == {"a": "correct"}


@pytest.mark.parametrize(
    ("question", "outcome"),
    [("Where do I live?", "correct"), ("Where did I live before?", "wrong")],
)
def test_a_question_about_the_replaced_value_needs_it(project, monkeypatch, question, outcome):
    monkeypatch.setenv("LOSE", "Rome")
    said = {"2023/05/01": [turn("Rome is home.", True)], "2023/05/07": [turn("Oslo it is.", True)]}
    project.run(NOTEBOOK, project.suite([row("a", "knowledge-update", said, question=question)]))
    assert project.outcomes() == {"a": outcome}


def test_a_model_that_returns_half_an_emoji_is_scored_and_cached(project, server):
    """Field fault 37."""
    server.script = lambda request: f"Yes, waw {HALF}"
    for _ in "asked", "cached":
        project.run(NOTEBOOK, "--memory-reader=m", project.suite([row("a")]))
        assert (project.outcomes(), len(server.requests)) == ({"a": "correct"}, 2)
