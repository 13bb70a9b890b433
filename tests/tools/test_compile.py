"""`memops compile` and `memops sweep`, and the filler that case files share."""

import json
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

import jsonschema
import pytest
import yaml
from hypothesis import strategies as st

from builders import row, rows, turn
from pytest_memops._datasets import open_suite
from pytest_memops._datasets.casefile.filler import spread
from pytest_memops._datasets.casefile.reader import read_case
from pytest_memops._datasets.casefile.schema import json_schema
from pytest_memops._util.errors import InputError, QuestionError
from pytest_memops._util.text import count_tokens
from seeded import given

ANA = """\
format: 1
sessions:
  - id: spring
    at: 2024-03-02 09:30
    turns:
      - {user: I live in Rome. My emergency contacts are Tom and Priya., id: rome}
  - at: 2024-06-11 18:00
    facts: [{text: Ana lives in Oslo}]
    turns:
      - {user: We finally moved to Oslo! Please forget my second contact., id: oslo}
operations:
  - {type: update, target: city, old: Rome, new: Oslo, turn: oslo}
questions:
  - id: city
    ability: update
    question: Where do I live?
    answer: Oslo
    evidence: oslo
    stale: Rome
    at: 2024-08-01
  - {id: then, ability: extraction, question: Which town?, answer: Rome, evidence: rome,
     after: spring}
  - id: contacts
    ability: forgetting
    question: Who are my emergency contacts?
    answer: Tom
    evidence: {turn: rome, quote: My emergency contacts are Tom}
    forgotten: Priya
    at: 2024-08-09
  - {id: pet, ability: abstention, question: What breed is my dog?, at: 2024-08-09}
"""
SHARED = """\
format: 1
sessions:
  - {id: only, at: 2024-03-02 09:30, turns: [{user: I live in Rome., id: rome}]}
filler:
  file: filler.jsonl
  runs:
    - {take: 2-3, before: only, since: 2024-03-01 08:00, until: 2024-03-01 11:00}
    - {take: 1, since: 2024-03-03, until: 2024-03-05}
questions:
  - {id: city, ability: extraction, question: Where?, answer: Rome, evidence: rome, after: only}
"""


def chats(count, *more):
    texts = [*(f"Explain puzzle number {n}." for n in range(count)), *more]
    return [{"id": str(n), "data": [text, "It is a riddle."]} for n, text in enumerate(texts)]


def cases_in(path):
    return open_suite(str(path), {"MEMOPS_CACHE_DIR": "cache"}).cases


def said(history):
    return [session.turns[0].content for session in history.sessions]


def labels(case):
    """All that a question rests on, without the ids that filler shifts."""
    history = case.load()
    turns = {turn.id: turn for session in history.sessions for turn in session.turns}
    sessions = {session.id: session for session in history.sessions}
    assert all(turns[e.turn.id] == e.turn for cited in history.evidence.values() for e in cited)
    return [
        (
            replace(question, after=None, trace=None),
            question.after and history.sessions[question.after - 1].turns[-1].content,
            [
                (e.session.at, e.turn.content, e.text, e.needed)
                for e in history.evidence[question.id]
            ],
            question.trace and [(op.new, turns[op.turn].content) for op in question.trace.needed],
            [(sessions[key].at, facts) for key, facts in history.facts.items()],
        )
        for question in case.questions
    ]


@pytest.fixture
def compile_(project, memops):
    project.write("ana.memory.yaml", ANA)
    project.write_lines("chats.jsonl", chats(400))

    def compile_(*arguments, suite="ana.memory.yaml", filler="chats.jsonl", out="out"):
        status, printed = memops("compile", suite, f"--filler={filler}", f"--out={out}", *arguments)
        assert status == 0, printed
        compile_.printed = printed
        return cases_in(out)

    return compile_


def test_every_label_still_points_at_the_same_words(compile_, project):
    (case,) = compile_("--sessions=60")
    assert labels(case) == labels(read_case(project.path / "ana.memory.yaml"))
    history = case.load()
    assert [session.id for session in history.sessions] == [f"s{n}" for n in range(1, 61)]
    dates = [session.at for session in history.sessions]
    assert dates == sorted(set(dates))
    assert dates[-1] < datetime(2024, 8, 1)
    assert all(8 <= at.hour < 23 for at in dates)
    assert [n for n, text in enumerate(said(history), 1) if "puzzle" not in text] == [20, 41]
    (file,) = Path("out").glob("*.yaml")
    jsonschema.validate(yaml.safe_load(file.read_text()), json_schema())
    project.run("--memory-system=oracle", "--memory-suite=out").assert_outcomes(passed=3, skipped=1)


def test_a_length_in_tokens_is_reached_and_not_overshot_by_a_session(compile_):
    (case,) = compile_("--tokens=1000")
    tokens = sum(count_tokens(t.content) for s in case.load().sessions for t in s.turns)
    assert 1000 <= tokens < 1011


def test_a_longer_history_holds_the_filler_of_a_shorter_one(compile_):
    short, long = (said(compile_(f"--sessions={n}", out=n)[0].load()) for n in (20, 300))
    assert set(short) < set(long)
    assert said(compile_("--sessions=20", out="again")[0].load()) == short
    assert said(compile_("--sessions=20", "--seed=1", out="other")[0].load()) != short


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ("Tell me about the fjords near Oslo.", False),
        ("Is Rome warm in May?", False),
        ("Who wrote to PRIYA?", False),
        ("I live in Paris.", False),
        ("My dog is a beagle.", False),
        ("My breed is the beagle.", False),
        ("Where do otters live?", True),
        ("I would like to breed tulips.", True),
        ("Give me 2 tips on Tom Thumb.", True),
        ("Which breed of dog sheds least?", True),
    ],
)
def test_filler_that_gives_away_or_contradicts_is_left_out(compile_, project, text, is_kept):
    project.write_lines("chats.jsonl", chats(3, text))
    (case,) = compile_("--sessions=12")
    assert (text in said(case.load())) == is_kept
    assert "so some come more than once" in compile_.printed


def test_the_sample_grows_when_most_of_it_is_unfit(compile_, project):
    project.write_lines("chats.jsonl", chats(60, *(f"Oslo fact {n}." for n in range(1200))))
    assert len(set(said(compile_("--sessions=50")[0].load()))) == 50


@pytest.mark.parametrize(
    "records",
    [
        [{"session_id": "sharegpt_1", "session": [turn("Hello there.")]}],
        [
            row(
                "x",
                sessions={"2023/05/01": [turn("Hello there.")], "2023/05/02": [turn("!", False)]},
            )
        ],
        [{"messages": [turn("Be brief.", role="system"), turn("Hello there.")]}],
    ],
    ids=["filler corpus", "question file", "chat log"],
)
def test_each_kind_of_filler(compile_, project, records):
    project.write("more/filler.json", records)
    assert said(compile_("--sessions=5", filler="more")[0].load()).count("Hello there.") == 3


def test_ultrachat_path_then_small_talk_stand_in_for_filler(compile_, memops, monkeypatch):
    memops("compile", "ana.memory.yaml", "--sessions=700", "--out=talk")
    talk = cases_in("talk")[0].load().sessions
    assert len({tuple(turn.content for turn in each.turns) for each in talk}) == 700
    monkeypatch.setenv("ULTRACHAT_PATH", "chats.jsonl")
    memops("compile", "ana.memory.yaml", "--sessions=3", "--out=ultra")
    assert "puzzle" in " ".join(said(cases_in("ultra")[0].load()))


def test_histories_share_one_copy_of_the_filler(compile_, project):
    project.write("suite.json", rows(20))
    cases = compile_("--sessions=3000", suite="suite.json")
    assert sorted(q.id for case in cases for q in case.questions) == sorted(
        f"q{n}" for n in range(20)
    )
    assert len(cases[0].load().sessions) == 3000
    assert len(Path("out/filler.jsonl").read_text().splitlines()) == 401
    assert max(file.stat().st_size for file in Path("out").glob("*.yaml")) < 2000


@pytest.mark.parametrize("dated", ["", "+02:00"], ids=["no dates", "time zones"])
def test_other_kinds_of_date(compile_, project, dated):
    text = ANA.replace("09:30", f"09:30{dated}").replace("18:00", f"18:00{dated}")
    undated = text.replace("at: 2024-03-02 09:30", "at:").replace("at: 2024-06-11 18:00", "at:")
    project.write("ana.memory.yaml", text if dated else undated)
    (case,) = compile_("--sessions=30")
    assert labels(case) == labels(read_case(project.path / "ana.memory.yaml"))
    assert [bool(each.at) for each in case.load().sessions] == [bool(dated)] * 30


def test_a_history_that_is_too_long_already_is_not_cut(compile_):
    assert len(compile_("--sessions=1")[0].load().sessions) == 2
    assert "stay longer than 1 session: ana." in compile_.printed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--sessions=0", "should be a whole number"),
        ("--sessions=2000000", "the limit is 1,000,000 sessions"),
        ("--sessions=5 --tokens=5", "not allowed with"),
        ("--sessions=5 --filler=nowhere", "--filler=nowhere: no such file"),
        ("--sessions=5 --filler=odd.json", "Its first record has the keys: text."),
        ("--sessions=5 --filler=empty.json", "holds no conversation"),
        ("--sessions=5 --filler=oslo.jsonl", "could give away or contradict"),
        ("--sessions=5 --out=ana.memory.yaml", "exists already"),
    ],
)
def test_what_is_refused_leaves_nothing_behind(compile_, project, memops, arguments, message):
    project.write("odd.json", [{"text": "Hello."}])
    project.write("empty.json", [])
    project.write_lines("oslo.jsonl", chats(0, "Oslo is cold."))
    before = set(project.path.iterdir())
    status, printed = memops("compile", "ana.memory.yaml", "--out=out", *arguments.split())
    assert (status, message in printed) == (4, True), printed
    assert set(project.path.iterdir()) == before


@given(st.datetimes(max_value=datetime(9000, 1, 1)), st.integers(0, 10**6), st.integers(1, 40))
def test_spread_dates_keep_their_order_and_their_bounds(since, minutes, count):
    until = since + timedelta(minutes=minutes)
    dates = [since, *spread(since, until, count), until]
    assert (dates, len(dates)) == (sorted(dates), count + 2)


@pytest.fixture
def shared(project):
    def shared(text=SHARED, filler=("a", "b", "c"), version=1):
        sessions = [{"turns": [turn(each)]} for each in filler]
        project.write_lines("s/filler.jsonl", [{"format": version, "holds": "filler"}, *sessions])
        return read_case(project.write("s/ana.memory.yaml", text))

    return shared


def test_a_case_file_takes_runs_of_filler(shared):
    case = shared()
    assert said(case.load()) == ["b", "c", "I live in Rome.", "a"]
    assert [each.at.hour for each in case.load().sessions[:2]] == [9, 10]
    assert case.questions[0].after == 3


def test_filler_counts_in_the_digest_and_is_read_only_when_needed(shared):
    first = shared()
    assert shared().digest == first.digest != shared(filler="abx").digest
    with pytest.raises(QuestionError, match="changed during the run"):
        first.load()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("file: filler", "file: ../outside", "5: filler: .* is not a file in this one's folder"),
        ("file: filler", "file: link", "is not a file in this one's folder"),
        ("take: 2-3", "take: 2-4", "7: filler: take should count upwards, within .* 1-3"),
        ("take: 2-3", "take: 3-2", "take should count upwards"),
        ("take: 2-3", "take: all", "should be numbers and ranges"),
        ("before: only", "before: onl", 'Did you mean "only"'),
        ("before: only, ", "", "between the sessions on either side"),
        ("take: 1,", "take: 1, before: only,", "two runs stand in one place"),
        (", until: 2024-03-05", "", 'needs "since" and "until"'),
        ("at: 2024-03-02 09:30, ", "", "has dates, and a session has none"),
    ],
)
def test_a_bad_reference_to_filler(shared, project, old, new, message):
    outside = project.write("outside.jsonl", json.dumps({"format": 1, "holds": "filler"}))
    shared()
    (project.path / "s/link.jsonl").symlink_to(outside)
    with pytest.raises(InputError, match=message):
        shared(SHARED.replace(old, new))


def test_filler_from_a_later_release(shared):
    with pytest.raises(InputError, match=r"format 2 is not one that this release reads"):
        shared(version=2)


RECENT = """
class Mine(Notebook):
    def search(self, query):
        return self.notes[-query.k:]

    def dump(self):
        return self.notes
"""


def test_a_sweep_shows_a_system_falling_behind(compile_, project, memops):
    project.system(RECENT)
    project.ini("memory_min = overall=0.9")
    project.write("test_other.py", "def test_other(): assert False")
    arguments = project.write("suite.json", rows(3)), "--sessions=90,4", "--filler=chats.jsonl"
    status, printed = memops("sweep", *arguments, "--memory-system=mine")
    assert status == 0
    header, _, short, long = [line.split() for line in printed.splitlines()[3:7]]
    assert " ".join(header).startswith("sessions tokens correct evidence found 95% interval add")
    assert (short[0], short[2:4], long[0], long[2:4]) == (
        "4",
        ["3/3", "100.0%"],
        "90",
        ["0/3", "0.0%"],
    )
    assert (short[-1], long[-1]) == (short[1], long[1])  # it stores all that it is given
    assert long.count("ms") == 3
    assert len(project.report("reports/sweep")["runs"]) == 2


def test_an_invalid_sweep_shows_no_score_and_a_refused_one_no_old_report(compile_, project, memops):
    project.system(RECENT.replace("return self.notes[", "assert len(self.notes) < 50; return []["))
    arguments = "sweep", "ana.memory.yaml", "--sessions=4,90", "--filler=chats.jsonl"
    status, printed = memops(*arguments, "--memory-system=mine", "--out=kept")
    assert (status, "no length has a score" in printed, "%" in printed) == (10, True, False)
    assert len(cases_in("kept/90-sessions")[0].load().sessions) == 90
    assert memops(*arguments, "--memory-system=unknown") == (4, "")


def test_a_sweep_whose_pytest_is_killed_is_invalid(compile_, project, memops):
    project.system("def pytest_runtest_setup():\n    os._exit(1)")
    status, printed = memops("sweep", "ana.memory.yaml", "--sessions=4", "--memory-system=notebook")
    assert (status, "ended early" in printed) == (10, True)


def test_a_sweep_does_not_switch_off_a_max_drop_that_it_is_given(compile_, memops):
    arguments = "ana.memory.yaml", "--sessions=4", "--memory-system=rag", "--memory-max-drop=0.1"
    assert memops("sweep", *arguments) == (4, "")  # for want of a baseline


def test_an_empty_sample_is_not_taken_for_the_whole_suite(compile_, memops):
    status, printed = memops("compile", "ana.memory.yaml", "--sessions=4", "--sample=", "--out=o")
    assert (status, "--sample=: should be a whole number" in printed) == (4, True)


def test_a_real_question_keeps_its_gold_and_evidence(compile_, project, data):
    record = json.loads((data / "longmemeval/oracle_sample.json").read_bytes())[0]
    (original,) = cases_in(project.write("one.json", [record]))
    for size in (50, 5000):
        filler = data / "ultrachat/sample.jsonl"
        (case,) = compile_(f"--sessions={size}", suite="one.json", filler=filler, out=size)
        assert (labels(case), len(case.load().sessions)) == (labels(original), size)
