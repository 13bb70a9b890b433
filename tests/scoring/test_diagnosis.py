"""Stages and blame, streaming, the matcher's model, and shrinking."""

from hypothesis import strategies as st

from builders import CASE, conversation, row, rows, turn
from pytest_memops._core.model import Case, Evidence, History, Question, Rubric
from pytest_memops._datasets.casefile.reader import read_case
from pytest_memops._datasets.casefile.writer import as_yaml
from pytest_memops._datasets.timeline import Message, make_session
from pytest_memops._scoring.diagnosis import MOST_DUMPS, choose_checkpoints
from scripted_server import faithful
from seeded import given

MINE, DIAGNOSE = "--memory-system=mine", "--memory-diagnose"
#: Loses each question's evidence at the stage that is its id.
STAGED = """
    class Mine(Notebook):
        def add(self, session):
            self.notes = [note for note in self.notes if "management" not in note.text]
            super().add(session)
            self.notes = [note for note in self.notes if "formation" not in note.text]
        def dump(self):
            log("dump")
            return self.notes
        def search(self, query):
            return [note for note in self.notes if "retrieval" not in note.text]
        def answer(self, query):
            right = "w" + query.text.split()[-1].rstrip("?") + "w"
            return right if "fine" in query.text or "lucky" in query.text else "Something else."
"""
STAGES = ["application", "formation", "management", "retrieval"]


def early(question_id, length=3, at=0):
    """A question whose evidence is in one session of many."""
    sessions = {f"{2000 + n}/01/01": [turn(f"Day {n} was dull.")] for n in range(length)}
    said = f"Locker {question_id} opens with w{question_id}w."
    sessions[f"{2000 + at}/01/01"] = [turn(said, True), turn("My locker is a green one.")]
    return row(question_id, sessions=sessions)


def blames(project):
    return {verdict["question_id"]: verdict["blame"] for verdict in project.verdicts()}


def test_each_wrong_answer_gets_its_first_failed_stage_and_proof(project, snapshot):
    project.system(STAGED)
    suite = project.suite([early(name) for name in (*STAGES, "fine", "luckyretrieval")])
    result = project.run(MINE, suite, DIAGNOSE, "--memory-reader=system", "-v")
    assert blames(project) == {**{s: s for s in STAGES}, "fine": None, "luckyretrieval": None}
    shown = [line for line in result.outlines if line.startswith(("blame:", "proof:"))]
    funnel = result.stdout.get_lines_after("mine: of the questions that reached*")[:5]
    assert "\n".join([*shown, *funnel]) == snapshot
    assert project.report()["runs"][0]["metrics"]["lucky"] == 1


def test_without_dump_what_cannot_be_told_apart_is_unknown(project):
    project.system(STAGED + "        dump = None")
    project.run(MINE, project.suite([*map(early, STAGES)]), DIAGNOSE, "--memory-reader=system")
    assert list(blames(project).values()) == ["application", "unknown", "unknown", "unknown"]
    assert list(project.report()["runs"][0]["stages"]["overall"]) == ["application"]


def test_nothing_is_dumped_or_blamed_unless_asked(project):
    project.system(STAGED)
    project.run(MINE, project.suite([early("formation")]))
    assert (blames(project), project.events()) == ({"formation": None}, ["open", "close"])


def test_a_stage_is_gated_like_an_ability(project):
    project.system(STAGED)
    arguments = (
        MINE,
        project.suite([early("management"), early("fine")]),
        "--memory-min=formation=1",
    )
    assert project.run(*arguments, DIAGNOSE, "--memory-min=management=0.6").ret == 1
    assert project.gates() == {"formation": "held", "management": "tripped"}
    assert "needs --memory-diagnose" in project.refuses(*arguments)


def test_management_of_the_store(project):
    project.system("""
        class Mine(Notebook):
            def dump(self):
                return self.notes * 2
    """)
    project.write(
        "ana.memory.yaml", CASE.replace("stale: [Rome]", "stale: [Rome]\n    forgotten: [Café]")
    )
    project.run(MINE, DIAGNOSE)
    metrics = project.report()["runs"][0]["metrics"]
    names = (
        "store_ratio",
        "store_growth",
        "duplicates",
        "stale_held",
        "forgotten_held",
        "management",
    )
    assert [metrics[name] for name in names] == [2, 2, 0.5, 1, 1, 0.5]
    assert metrics["write_seconds"] > 0
    assert blames(project)["ana/city"] == "management"


def test_a_dump_that_raises_is_an_error(project):
    project.system("class Mine(Notebook):\n    def dump(self):\n        raise OSError('gone')")
    assert project.run(MINE, project.suite(rows(1)), DIAGNOSE).ret == 10


def test_dumps_are_capped_and_blame_past_them_is_approximate(project):
    project.system(STAGED)
    texts = [f"Locker retrieval{n} opens with w{n}w." for n in range(100)]
    qa = [
        {"question": f"retrieval{n}?", "answer": f"w{n}w", "category": 4, "evidence": [f"D{n}:1"]}
        for n in range(100)
    ]
    record = conversation("c", [], qa)
    record["conversation"] = {
        f"session_{n}": [{"speaker": "Ada", "dia_id": f"D{n}:1", "text": text}]
        for n, text in enumerate(texts)
    }
    result = project.run(MINE, project.suite([record]), DIAGNOSE)
    assert project.events().count("dump") == MOST_DUMPS
    assert set(blames(project).values()) == {"retrieval"}
    assert project.report()["runs"][0]["stages"]["overall"]["formation"]["of"] == MOST_DUMPS
    result.stdout.fnmatch_lines([f"of which approximate * {100 - MOST_DUMPS} *"])


points = st.sets(st.integers(1, 200), min_size=1, max_size=80)


@given(points, points)
def test_checkpoints_are_few_end_with_the_last_question_and_are_exact_if_they_can_be(asked, said):
    said = {point for point in said if point <= max(asked)}
    chosen = choose_checkpoints(asked, said)
    assert (len(chosen) <= MOST_DUMPS, chosen[-1]) == (True, max(asked))
    assert len(asked | said) > MOST_DUMPS or asked | said <= set(chosen)


def test_a_retention_curve(project):
    project.system("class Mine(Notebook):\n    search = lambda self, query: self.notes[-4:]")
    suite = project.suite([early("a", length=8), early("b", length=8, at=5)])
    result = project.run(MINE, suite, "--memory-delays=0,2,3,50", "--memory-min=retention@2=1")
    assert project.report()["runs"][0]["retention"] == {
        "0": {"passed": 2, "of": 2},
        "2": {"passed": 2, "of": 2},
        "3": {"passed": 0, "of": 1},
    }
    assert (result.ret, project.outcomes()) == (0, {"a": "wrong", "b": "correct"})
    assert project.events().count("open") == 2


def test_an_early_ask_is_answered_and_judged_too(project, server):
    project.run(
        "--memory-system=rag", project.suite([early("a")]), "--memory-delays=0", "--memory-reader=m"
    )
    assert project.verdicts()[0]["retention"] == {"0": True}
    assert project.report()["runs"][0]["cost"]["reader"]["calls"] == 2


def test_max_sessions_skips_what_then_lacks_evidence(project):
    project.system("class Mine(Notebook):\n    def close(self):\n        log(len(self.notes))")
    suite = project.suite([early("a", length=9, at=2), early("b", length=9, at=3)])
    result = project.run(MINE, suite, "--memory-max-sessions=3")
    assert (project.outcomes(), project.events()) == (
        {"a": "correct", "b": "skipped"},
        ["open", "4"],
    )
    result.stdout.fnmatch_lines(["*Its evidence comes after --memory-max-sessions=3."])


def test_the_score_on_questions_that_need_memory(project, server):
    server.script = lambda r: (
        "wq0w" if "q0" in r.tag("question") and not r.tag("gold") else faithful(r)
    )
    systems = "--memory-system=notebook", "--memory-system=no-context"
    result = project.run(*systems, project.suite(rows(3)), "--memory-reader=m")
    notebook, control = project.report()["runs"]
    assert (notebook["needs_memory"]["scored"], notebook["metrics"]["needs_memory"]) == (2, 1)
    assert control["metrics"]["lucky"] == 1
    result.stdout.fnmatch_lines(["needs memory *2/2 100.0%*0/2 0.0%*"])


def test_a_model_may_match_what_the_rule_cannot(project, server, monkeypatch):
    project.system("""
        class Mine(Notebook):
            def search(self, query):
                return self.notes if "q0" in query.text else ["Den Code kenne ich."]
    """)
    server.script = lambda request: "yes" if "q1" in request.tag("evidence") else "no"
    monkeypatch.setenv("LLM_MODEL", "m")
    project.run(MINE, project.suite(rows(3)))
    assert (project.overall()["correct"], server.requests) == (1, [])
    result = project.run(MINE, project.suite(rows(3)), "--memory-matcher=m")
    assert list(project.outcomes().values()) == ["correct", "correct", "wrong"]
    assert {request.tag("memory") for request in server.requests} == {"Den Code kenne ich."}
    result.stdout.fnmatch_lines(["*1 found by model, 1 found verbatim, 1 missed by model."])
    server.script = lambda request: "Hard to say."
    assert project.run(MINE, project.suite(rows(3)), "--memory-matcher=other").ret == 10


def test_shrink_finds_the_turns_that_cause_a_failure_in_a_fixture(project, memops):
    project.system("""
        class Mine(Notebook):
            def add(self, session):
                self.notes = [] if "Day 17 " in session.turns[0].content else self.notes
                super().add(session)
            def dump(self):
                return self.notes
    """)
    suite = project.suite([early("a", length=40), early("b", length=40, at=30)])
    assert memops("shrink", "a", MINE, suite, "--out=cases/small.memory.yaml")[0] == 0
    history = read_case(project.path / "cases/small.memory.yaml").load()
    said = [turn.content for session in history.sessions for turn in session.turns]
    assert said == ["Locker a opens with waw.", "Day 17 was dull."]
    project.run(MINE, DIAGNOSE)
    assert blames(project) == {"small/a": "management"}
    assert memops("shrink", "a", MINE, suite, "--out=cases/small.memory.yaml")[0] == 4
    assert [memops("shrink", each, MINE, suite)[0] for each in ("b", "absent")] == [4, 4]


def test_shrink_keeps_to_its_budget_and_keeps_a_request_to_forget(project, memops):
    filler = "".join(f"      - user: Note {n}.\n" for n in range(6))
    case = CASE.replace(
        "      - assistant", f"{filler}      - user: Forget that place.\n      - assistant"
    )
    project.write("ana.memory.yaml", case.replace("stale: [Rome]", "forgotten: [Rome]"))
    for budget, turns in (("1", 10), ("999", 3)):
        out = project.path / f"out/{budget}.yaml"
        assert (
            memops(
                "shrink",
                "ana/city",
                "--memory-system=notebook",
                "--out",
                out,
                "--max-calls",
                budget,
            )[0]
            == 0
        )
        assert sum(len(session.turns) for session in read_case(out).load().sessions) == turns
        assert "Forget that place." in out.read_text(encoding="utf-8")


@given(st.text())
def test_a_written_case_reads_back_as_it_was(tmp_path_factory, text):
    text = f"no: {text}\n\u2028 # x"
    session = make_session(1, None, [Message("user", "Ada", text)])
    question = Question(id="x/q", text=text, gold="010", rubric=Rubric.FACT, category="c")
    history = History((session,), {"x/q": (Evidence(session, session.turns[0], text),)})
    path = tmp_path_factory.mktemp("case") / "x.memory.yaml"
    case = Case(id="x", questions=(question,), load=lambda: history, digest="")
    path.write_text(as_yaml(case, "A test."), encoding="utf-8")
    again = read_case(path)
    assert (again.questions, again.load()) == (case.questions, history)


def test_a_leak_fails_management_even_if_the_dump_hides_it(project):
    project.system("class Mine(Notebook):\n    dump = lambda self: self.notes[1:]")
    project.write("ana.memory.yaml", CASE.replace("stale: [Rome]", "forgotten: [Rome]"))
    project.run(MINE, DIAGNOSE, "-k", "city")
    metrics = project.report()["runs"][0]["metrics"]
    assert (metrics["management"], metrics["forgotten_held"]) == (0, 1)
    assert "retrieval" not in metrics


def test_the_matchers_model_sees_the_part_of_a_long_memory_that_matters(project, server):
    project.system("""
        class Mine(Notebook):
            search = lambda self, query: []
            dump = lambda self: ["It rained. " * 3000 + "The code of that locker is waw."]
    """)
    server.script = lambda request: "yes" if "waw" in request.tag("memory") else "no"
    result = project.run(MINE, project.suite([row("a")]), DIAGNOSE, "--memory-matcher=m")
    assert blames(project) == {"a": "retrieval"}
    result.stdout.fnmatch_lines(["*2 found by model in the store*"])


def test_a_stage_takes_a_max_drop_for_all_or_for_one_ability(project, monkeypatch):
    project.system("Notebook.dump = lambda self: self.notes")
    project.suite([*rows(3), *rows(3, "temporal-reasoning", "t")])
    arguments = "--memory-system=notebook", "--memory-suite=suite.json", "--memory-baseline=b.json"
    gates = (
        "--memory-diagnose",
        "--memory-max-drop=1",
        "--memory-max-drop=formation=0.2",
        "--memory-max-drop=temporal/formation=0.2",
        "--memory-min=extraction/formation=1",
    )
    project.run(*arguments, "--memory-update-baseline")
    assert "lacks the stages" in project.refuses(*arguments, *gates)
    project.run(*arguments, "--memory-diagnose", "--memory-update-baseline")
    monkeypatch.setenv("LOSE", "t1")
    assert project.run(*arguments, *gates).ret == 1
    tripped = [gate for gate in project.report()["gates"] if gate["status"] == "tripped"]
    assert [(gate["name"], gate["lost"]) for gate in tripped] == [("temporal/formation", ["t1"])]
    assert {"formation", "extraction/formation"} <= project.gates().keys()
