"""Repeats, and gates that tell noise from a loss."""

from collections import Counter

import pytest

from builders import conversations, mixed_rows, rows
from gate_simulation import Scenario, Simulation
from pytest_memops import Recall, evaluate
from pytest_memops._core.results import EvidenceMatch, Result
from pytest_memops._core.run import Conditions, Run
from pytest_memops._engine.conclusion import conclude
from pytest_memops._gates.decision import GatePlan
from pytest_memops._gates.policy import Policy


class Memory:
    """A factory of memories that forget what `forgets` says, given the number of the instance."""

    def __init__(self, forgets=lambda text, instance: False):
        self.forgets, self.opened = forgets, 0

    def __call__(self, scope):
        self.opened += 1
        forgets, number = self.forgets, self.opened

        class Instance:
            def add(self, session):
                self.notes = [t.content for t in session.turns if not forgets(t.content, number)]

            def search(self, query):
                return [Recall(note) for note in self.notes]

        return Instance()


@pytest.fixture
def gate(project):
    """Runs a memory on two histories of six questions."""
    path = project.write("suite.json", conversations(2, 6))

    def gate(memory, **options):
        options = {"baseline": "baseline.json", "concurrency": 1, "suite": path} | options
        return evaluate({"mine": memory}, **options)

    return gate


def loses(word):
    return lambda text, instance: word in text


def flaky(text, instance):
    return "c0x0" in text and instance % 2 == 0


def test_a_steady_system_is_repeated_only_for_a_baseline_or_a_loss(gate):
    recording, same, worse = Memory(), Memory(), Memory(loses("c1x3"))
    gate(recording, update_baseline=True)
    assert gate(same).status == "passed"
    report = gate(worse)
    assert (report.status, report.gates[-1].kind) == ("regressed", "net-loss")
    assert (recording.opened, same.opened, worse.opened) == (6, 2, 4)


def test_a_loss_that_does_not_come_again_is_noise(gate):
    gate(Memory(), update_baseline=True)
    report = gate(Memory(lambda text, instance: instance == 1))
    assert (report.status, len(report.runs[0].unsteady)) == ("passed", 6)
    assert report.verdicts[0].attempts == [False] + [True] * 7


def test_an_unsteady_question_hides_no_steady_loss(gate):
    assert gate(Memory(flaky), update_baseline=True).runs[0].unsteady == ["c0_q0"]
    assert gate(Memory(lambda text, instance: flaky(text, instance + 1))).status == "passed"
    report = gate(Memory(lambda text, instance: flaky(text, instance) or "c1x3" in text))
    assert report.status == "regressed"
    assert report.gates[-1].why_tripped.endswith("never now: c1_q3")


def test_adding_a_case_leaves_the_lines_of_a_noisy_system(project, gate):
    gate(Memory(flaky), update_baseline=True)
    before = set((project.path / "baseline.json").read_text().splitlines())
    project.write("suite.json", conversations(3, 6))
    gate(Memory(lambda text, instance: flaky(text, instance + 1)), update_baseline=True)
    assert before < set((project.path / "baseline.json").read_text().splitlines())


def test_a_repeat_that_fails_is_an_error_only_if_it_was_asked_for(gate):
    def second_fails(text, instance):
        return 1 / (instance - 2) is None

    report = gate(Memory(second_fails), update_baseline=True)
    assert report.baseline_updated
    assert any("A repeat, to measure noise, failed" in note for note in report.runs[0].notes)
    report = gate(Memory(second_fails), repeats=2)
    assert (report.status, "asked again" in report.problems[0]) == ("invalid", True)


def test_what_may_cost_money_is_repeated_only_when_asked_and_never_from_the_cache(gate, server):
    memory = Memory()
    gate(memory, reader="m", update_baseline=True)
    once = len(server.requests)
    report = gate(Memory(loses("c1x3")), reader="m")
    assert (memory.opened, report.status) == (2, "passed")
    assert "--memory-repeats" in report.gates[-1].remark
    server.requests.clear()
    report = gate(Memory(loses("c1x3")), reader="m", repeats=3)
    assert (report.status, len(server.requests)) == ("regressed", 3 * once)
    assert report.runs[0].cost["reader"].calls == 3 * 12


def test_an_update_with_no_repeats_keeps_those_that_it_agrees_with(gate, server):
    gate(Memory(), llm="m", update_baseline=True, repeats=3)
    accepted = gate(Memory(loses("c0x1")), llm="m", update_baseline=True)
    assert len(accepted.changes[0].lost) == 1
    assert gate(Memory(loses("c0x1")), llm="m").status == "passed"
    worse = Memory(lambda text, instance: "c0x1" in text or "c1x3" in text)
    report = gate(worse, llm="m")
    assert (report.status, "--memory-repeats" in report.gates[-1].remark) == ("regressed", True)


def test_repeats_made_before_a_system_took_a_model_do_not_vouch_for_it(gate, server):
    gate(Memory(), update_baseline=True)
    report = gate(Memory(loses("c1x3")), llm="m")
    assert (report.status, report.gates[-1].kind) == ("passed", "paired")


def test_repeats_cover_every_size_and_a_history_wider_than_the_window(project, gate):
    project.write("suite.json", conversations(2, 12))
    memory = Memory(flaky)
    report = gate(memory, baseline=None, repeats=2, top_k=[15, 20])
    assert (memory.opened, [run.unsteady for run in report.runs]) == (4, [["c0_q0"]] * 2)


def test_workers_and_shards_repeat_too(project, memops):
    project.system("""
        from itertools import count
        TIMES = count()

        class Mine(Notebook):
            def search(self, query):
                return [] if "q0" in query.text and next(TIMES) == 0 else self.notes
    """)
    run = "--memory-system=mine", project.suite(rows(4)), "--memory-baseline=b.json"
    result = project.run(*run, "--memory-update-baseline", "-n2")
    result.stdout.fnmatch_lines(["mine: 1 unsteady question, right at only some attempts: q0."])
    for number in (1, 2):
        project.run(*run, f"--memory-shard={number}/2", f"--memory-report=s{number}")
    assert memops("merge", "s1", "s2", "--report=reports/latest")[0] == 0
    assert project.report()["runs"][0]["unsteady"] == ["q0"]


@pytest.mark.parametrize(
    ("lost", "status"),
    [
        (["q0", "t0", "q0", "t0"], 0),
        (["none", "t0", "none", "q1"], 0),
        (["none", "t0", "t0"], 1),
    ],
    ids=["both-ways", "only-a-loss", "steady"],
)
def test_a_system_that_varies_only_between_processes_is_noisy(project, lost, status):
    project.write("starts", "")
    project.system(f"""
        with open("starts", "a") as file:
            file.write(".")
        LOST = {lost}[os.path.getsize("starts") - 1]

        class Mine(Notebook):
            def search(self, query):
                return [] if LOST in query.text else self.notes
    """)
    run = "--memory-system=mine", project.suite(mixed_rows(4)), "--memory-baseline=b.json"
    project.run(*run, "--memory-update-baseline")
    result = project.run(*run)
    assert (result.ret, (project.path / "starts").stat().st_size) == (status, len(lost))
    assert ("results differ between processes" in result.stdout.str()) == (status == 0)


def as_run(right, histories, *, uses_llm=False, **of_wrong):
    results = [
        Result(
            **dict.fromkeys(["system", "suite", "category", "question", "gold"], "s"),
            question_id=str(number),
            ability="extraction",
            history=str(number % histories),
            **({"outcome": "correct"} if is_right else {"outcome": "wrong", **of_wrong}),
        )
        for number, is_right in enumerate(right)
    ]
    sizes, conditions = Counter(r.ability for r in results), Conditions(mode="evidence")
    info = {"system": "s", "suite": "s", "uses_llm": uses_llm}
    return Run(**info, conditions=conditions, sizes=sizes, results=results)


def overall_status(folder, now):
    before = as_run([True] * len(now.results), 1)
    GatePlan(Policy(baseline="b", update_baseline=True), [before], folder).update_baseline()
    return GatePlan(Policy(baseline="b"), [now], folder).decide()[-1].status


@pytest.mark.parametrize(
    ("histories", "is_lost", "status"),
    [
        (4, lambda number: number % 4 == 0, "held"),
        (4, lambda number: number < 12, "tripped"),
        (4, lambda number: number % 4, "tripped"),
        (1, lambda number: number < 12, "held"),
        (1, lambda number: number < 30, "tripped"),
    ],
    ids=["one of four", "a little of each", "three of four", "part of one", "most of one"],
)
def test_with_no_repeats_a_history_counts_as_one_draw(tmp_path, histories, is_lost, status):
    now = as_run([not is_lost(number) for number in range(48)], histories, uses_llm=True)
    assert overall_status(tmp_path, now) == status


@pytest.mark.parametrize(
    ("shortfall", "lost", "status"),
    [("not certain", 9, "held"), ("not certain", 11, "tripped"), ("denied", 1, "tripped")],
)
def test_what_the_matcher_is_not_certain_of_is_noise(tmp_path, shortfall, lost, status):
    match = EvidenceMatch(text="e", carried=False, memory="m", shortfall=shortfall)
    now = as_run([number >= lost for number in range(20)], 4, evidence=[match])
    assert overall_status(tmp_path, now) == status


@pytest.mark.parametrize(
    ("answer", "unsure", "status"),
    [
        ("- I am well\n- So is Bo", True, "held"),
        ("I am well", False, "tripped"),
        ("Bo is", True, "tripped"),
    ],
)
def test_an_unsure_verdict_on_quoted_evidence_is_noise(tmp_path, answer, unsure, status):
    fields = {"answer": answer, "unsure": unsure, "unchecked_evidence": ["I am well."]}
    assert overall_status(tmp_path, as_run([False] + [True] * 19, 4, **fields)) == status


@pytest.mark.parametrize("calls_a_model", [True, False])
def test_flips_that_cluster_seldom_trip_and_a_drop_does(tmp_path, calls_a_model):
    simulation = Simulation(Scenario(6, 14, 0.2, calls_a_model), tmp_path)
    assert simulation.trip_rate(drop=0, trials=20) <= 0.05
    assert simulation.trip_rate(drop=0.45, trials=5) >= 0.8


def test_a_leak_between_users_trips_with_gates_off_and_blocks_an_update(tmp_path):
    run = as_run([True] * 5 + [False], 2, foreign=[f"Secret {n}" for n in range(4)])
    policy = Policy(baseline="b", update_baseline=True, gates_off=True)
    report = conclude([run], policy, root=tmp_path, folder=None, problems=()).report
    (gate,) = report.gates
    assert (report.status, gate.kind, list(tmp_path.iterdir())) == ("regressed", "leak", [])
    assert gate.why_tripped.count("Secret") == 3
