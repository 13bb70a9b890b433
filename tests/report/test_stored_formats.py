"""What is stored reads back as it was, and what is counted adds up."""

import json
from collections import Counter

from hypothesis import assume, settings
from hypothesis import strategies as st

from pytest_memops._core.model import Ability, Case, Evidence, History, Question, Rubric
from pytest_memops._core.results import Result, Retrieved, pack_context
from pytest_memops._core.run import Conditions, Run
from pytest_memops._datasets.casefile.reader import read_case
from pytest_memops._datasets.casefile.writer import as_yaml
from pytest_memops._datasets.timeline import Message, make_session
from pytest_memops._engine.conclusion import conclude
from pytest_memops._gates.baseline import Baseline
from pytest_memops._gates.decision import GatePlan
from pytest_memops._gates.policy import Policy
from pytest_memops._report.contents import read_report
from pytest_memops._report.model import RunReport
from seeded import given

#: What YAML, JSON Lines, Markdown or HTML could take for its own.
PIECES = [
    *("no", "null", "~", "010", "1e3", "2024-01-01", "12:30", "<<", "=", "---", "...", "- ", ": "),
    *(" #", "&a", "*a", "!!int", "|", ">", "%", "{", "]", "'", '"', "\\", "</script>", "{{ x }}"),
    *(" ", "\t", "\n", "\r\n", "\r", "\0", "\x1b", "\x85", "\xa0", "\u2028", "\u2029", "\ufeff"),
    *("é", "e\u0301", "🙂", "\u202e", "word " * 25),
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=5).map("".join)
#: The reader trims these.
names = texts.map(str.strip).filter(bool)
moments = st.none() | st.datetimes()


@st.composite
def cases(draw):
    messages = st.builds(Message, st.sampled_from(["user", "assistant", "system"]), names, texts)
    said = draw(st.lists(st.lists(messages, min_size=1, max_size=2), min_size=1, max_size=3))
    sessions = tuple(make_session(n, draw(moments), own) for n, own in enumerate(said, 1))
    questions, evidence = [], {}
    for question_id in draw(st.lists(names, min_size=1, max_size=2, unique=True)):
        after = draw(st.none() | st.integers(1, len(sessions)))
        seen = [(s, turn) for s in sessions[:after] for turn in s.turns if turn.content.strip()]
        evidence[question_id] = tuple(
            Evidence(session, turn, turn.content, needed=draw(st.booleans()))
            for session, turn in seen
            if draw(st.booleans())
        )
        question = Question(
            id=question_id,
            text=draw(texts.filter(bool)),
            gold=draw(texts.filter(bool)),
            ability=draw(st.sampled_from(Ability)),
            rubric=Rubric.FACT,
            category=draw(names),
            at=draw(moments),
            after=after,
            stale=tuple(draw(st.lists(names, max_size=2))),
            facets=tuple(draw(st.dictionaries(st.sampled_from("ab"), names, max_size=2)).items()),
        )
        questions.append(question)
    history = History(sessions, evidence)
    return Case(id=draw(names), questions=tuple(questions), load=lambda: history, digest="")


@given(cases())
def test_a_case_file_reads_back_as_it_was(tmp_path_factory, case):
    path = tmp_path_factory.mktemp("case") / "x.memory.yaml"
    path.write_bytes(as_yaml(case, "A test.", exact=True).encode())
    again = read_case(path)
    assert (again.id, again.questions, again.load()) == (case.id, case.questions, case.load())


def as_run(system, drawn):
    results = [
        result.model_copy(update={"system": system, "question_id": question_id})
        for question_id, result in drawn.items()
    ]
    conditions = Conditions(dataset="d", mode="answer", reader="m", judge="m")
    sizes = Counter(result.ability for result in results)
    return Run(system=system, suite="s", conditions=conditions, sizes=sizes, results=results)


def runs(outcomes=("correct", "wrong", "skipped", "error"), text=texts, sizes=(1, 4)):
    results = st.builds(
        Result,
        system=st.just(""),
        suite=st.just("s"),
        question_id=st.just(""),
        category=st.sampled_from("ab") | text,
        history=st.sampled_from("xyz"),
        outcome=st.sampled_from(outcomes),
        question=text,
        gold=text,
        answer=st.none() | text,
        reason=text,
        f1=st.none() | st.floats(0, 1),
    )
    ids = text | st.integers(0, 99).map(str)
    by_id = st.dictionaries(ids, results, min_size=sizes[0], max_size=sizes[1])
    return st.builds(as_run, text, by_id)


def several(runs):
    return st.lists(runs, min_size=1, max_size=2, unique_by=lambda run: run.system)


@settings(max_examples=30)
@given(several(runs()), st.sampled_from([None, (1, 2)]), st.builds(Retrieved, texts, moments))
def test_a_report_and_its_verdicts_read_back_as_they_were(tmp_path_factory, runs, shard, recall):
    folder = tmp_path_factory.mktemp("report")
    context = {"packed_context": pack_context([recall])}
    for run in runs if shard else ():  # only a shard keeps the contexts
        run.results = [result.model_copy(update=context) for result in run.results]
    results = sorted((result for run in runs for result in run.results), key=lambda r: r.key)
    report = conclude(runs, Policy(shard=shard), root=folder, folder=folder, problems=()).report
    assert read_report(folder) == (report, results)
    lines = (folder / "verdicts.jsonl").read_text(encoding="utf-8").splitlines()
    assert [json.loads(line)["answer"] for line in lines] == [each.answer for each in results]


@settings(max_examples=30)
@given(several(runs(outcomes=("correct", "wrong", "skipped"))))
def test_a_baseline_holds_each_outcome_in_whatever_order_it_was_written(tmp_path_factory, runs):
    folder = tmp_path_factory.mktemp("baseline")

    def update(name, runs):
        GatePlan(Policy(baseline=name, update_baseline=True), runs, folder).update_baseline()

    assume(all(result.question_id for run in runs for result in run.results))
    update("together.json", runs)
    for run in reversed(runs):
        update("in-turn.json", [run.model_copy(update={"results": run.results[::-1]})])
    assert (folder / "in-turn.json").read_bytes() == (folder / "together.json").read_bytes()
    baseline = Baseline.read(folder / "together.json", may_be_new=False)
    for run in runs:
        held = baseline.record_of(run).questions
        assert {key: entry.outcome for key, entry in held.items()} == run.outcomes("overall")


@given(runs(text=st.just("c"), sizes=(20, 40)))
def test_tallies_add_up(run):
    report = RunReport.of(run, is_shard=False)
    outcomes = Counter(result.outcome for result in run.results)
    for parts in ([report.overall], report.abilities.values(), report.categories.values()):
        assert outcomes == Counter(
            correct=sum(tally.correct for tally in parts),
            wrong=sum(tally.scored - tally.correct for tally in parts),
            skipped=sum(tally.skipped for tally in parts),
            error=sum(tally.errors for tally in parts),
        )
        for tally in parts:
            if tally.scored:
                low, high = tally.interval
                assert 0 <= low <= tally.accuracy == tally.correct / tally.scored <= high <= 1
            else:
                assert (tally.accuracy, tally.interval) == (None, None)
