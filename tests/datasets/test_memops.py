"""MemOps, and the same lifecycle in our own format."""

import json

import pytest

from builders import CASE
from lifecycle_builders import injected, scenario, write_memops

READER = "--memory-reader=m"
BY_RULES = "--memory-judge=rules"
TRAJECTORY = {"trajectory_order", "trajectory_provenance", "intermediate_state", "final_state"}
FORGETS = """
    class Mine(Notebook):
        def search(self, query):
            return [note for note in self.notes if not any(w in note.text for w in {})]
"""
UPDATE = {"type": "Update", "target": {"target_name": "day"}, "new_value": "trains on Fridays"}
FORGET = {"type": "forget", "target": "locker code", "old_value": None, "new_value": None}


def metrics(project):
    return project.report()["runs"][0]["metrics"]


def replying(server, answer, **trace):
    def script(request):
        if "true_positives" in request.prompt:
            return '{"true_positives": 2, "false_positives": 1, "false_negatives": 3}'
        if "<response>" not in request.prompt:
            return json.dumps({"answer": answer, **trace}) if trace else answer
        response = request.tag("response")
        if 'kind="check"' in request.prompt:
            is_about_the_code = "code is given" in request.tag("values")
            if is_about_the_code:
                return "No" if "4417" in response else "Yes"
            return "Yes" if "Fridays" in response else "No"
        return "Yes" if "Fridays" in response and "4417" not in response else "No"

    server.script = script


@pytest.mark.parametrize(
    ("folder", "asked"),
    [
        ("ops", ["club_forget_q1", "club_forget_q2"]),
        ("ops/2-evidence_conversation", ["club_forget_q1"]),
        ("ops/4-inject_evidence_with_distractors", ["club_forget_q2"]),
    ],
)
def test_each_probe_runs_once_in_its_own_setting(project, folder, asked):
    write_memops(project)
    project.run("--memory-system=oracle", f"--memory-suite={folder}")
    assert project.outcomes() == dict.fromkeys(asked, "correct")


@pytest.mark.parametrize(
    ("family", "dropped", "outcome", "rates"),
    [
        ("Forget", ["4417", "Mondays"], "correct", (0, 0, None)),
        ("Forget", [], "wrong", (1, 0, None)),
        ("Forget", ["4417", "Fridays"], "wrong", (0, 1, None)),
        ("Update", ["Otters"], "wrong", (None, None, 0)),
        ("Update", ["Fridays"], "wrong", (None, None, 1)),
        ("TrajectoryOps", ["Fridays"], "wrong", (None, None, None)),
    ],
)
def test_the_rates_of_evidence_mode(project, family, dropped, outcome, rates):
    project.system(FORGETS.format(dropped))
    project.run("--memory-system=mine", project.suite({**scenario(), "operation_type": family}))
    assert set(project.outcomes().values()) == {outcome}
    names = "leakage_rate", "over_forgetting_rate", "stale_value_rate"
    assert tuple(map(metrics(project).get, names)) == rates


def test_a_value_that_the_filler_says_too_cannot_leak(project):
    project.run("--memory-system=long-context", write_memops(project, filler="Is 4417 prime?"))
    assert project.outcomes() == {"club_forget_q1": "wrong", "club_forget_q2": "correct"}


def test_an_injected_file_alone_says_what_it_cannot_know(project):
    write_memops(project)
    (project.path / "ops/2-evidence_conversation/club_forget.json").unlink()
    result = project.run("--memory-system=oracle,no-context", "--memory-suite=ops")
    assert [run["overall"]["correct"] for run in project.report()["runs"]] == [1, 0]
    assert "no short file beside them" in result.stdout.str()


def test_a_probe_with_nothing_to_keep_is_not_passed_by_an_empty_memory(project):
    file = scenario()
    del file["answer"][0]["gold_provenance"][:3]
    project.run("--memory-system=no-context", project.suite(file))
    assert project.outcomes() == {"suite_q1": "skipped"}


def test_the_report_has_family_probe_and_setting_and_each_can_be_gated(project):
    suite = write_memops(project, filler="Is 4417 prime?")
    gates = (
        "--memory-min=longitudinal_operation/overall=1",
        "--memory-min=Forget/overall=0.6",
        "--memory-max=adjacent_operation/leakage_rate=0.5",
    )
    assert project.run("--memory-system=long-context", suite, *gates).ret == 1
    assert list(project.gates().values()) == ["held", "tripped", "tripped"]
    (run,) = project.report()["runs"]
    assert list(run["categories"]) == ["Forget"]
    assert run["facets"]["probe"]["StateTransition"]["accuracy"] == 0.5


@pytest.mark.parametrize(
    ("gate", "message"),
    [
        ("--memory-min=leakage_rate=0.1", "give it a ceiling"),
        ("--memory-min=adjacent/overall=0.1", 'Did you mean "adjacent_operation"?'),
        ("--memory-max=Forget/store_ratio=1", "takes no group"),
    ],
)
def test_a_gate_that_could_mislead_is_refused(project, gate, message):
    assert message in project.refuses("--memory-system=rag", write_memops(project), gate)


def test_a_rate_may_not_rise_past_its_max_drop(project):
    arguments = "--memory-system=mine", write_memops(project), "--memory-baseline=base.json"
    gate = "--memory-max-drop=over_forgetting_rate=0.1"
    project.system(FORGETS.format([]))
    project.run(*arguments, "--memory-update-baseline")
    assert "lacks over_forgetting_rate" in project.refuses(*arguments, gate)
    project.run(*arguments, gate, "--memory-update-baseline")
    project.system(FORGETS.format(["Fridays"]))
    result = project.run(*arguments, gate)
    assert project.gates() == {
        "forgetting": "not-run",
        "overall": "not-run",
        "over_forgetting_rate": "tripped",
    }
    assert "1.0000 against 0.0000 in the baseline" in result.stdout.str()


def test_the_answer_is_judged_on_its_rubric_alone_and_the_trace_apart(project, server):
    replying(server, "Fridays", predicted_operations=[UPDATE, FORGET], provenance=["At week's end"])
    project.run("--memory-system=rag", write_memops(project), READER, "-k", "q1")
    reading, judging, leakage, _, counting, _ = server.requests
    assert "predicted_operations" in reading.prompt
    assert "Fails if" not in reading.prompt + judging.prompt
    assert {"Fridays", "a code"} <= {*judging.tag("values").split("\n")}
    assert judging.tag("response") == "Fridays"
    assert "trains on Fridays" not in judging.tag("values")
    for shown in ("Fails if the code is given.", "trains on Fridays", "At week's end"):
        assert shown in leakage.tag("values")
    assert "trains on Fridays" in counting.tag("values")
    assert metrics(project)["operation_f1"] == pytest.approx(2 * 2 / (2 * 2 + 1 + 3))
    assert metrics(project)["provenance_support"] == 1


def test_a_dry_run_counts_the_calls_for_diagnostics(project):
    arguments = "--memory-system=rag", write_memops(project), READER, "--memory-dry-run"
    project.run(*arguments, "-k", "q1").stdout.re_match_lines([r".*\bjudge +5 "])


@pytest.mark.parametrize(
    ("family", "probe", "checks"),
    [
        ("Remember", "StateTransition", set()),
        ("Remember", "StateTrajectory", TRAJECTORY),
        ("TrajectoryOps", "TargetBinding", TRAJECTORY),
        ("Update", "StateTransition", {"stale_value"}),
        ("Forget", "StateTransition", {"leakage", "over_forget"}),
        ("Reflect", "StateTransition", {"reflection_precision", "reflection_recall"}),
    ],
)
def test_a_right_answer_can_fail_the_diagnostics_of_its_family(
    project, server, family, probe, checks
):
    server.script = lambda request: "No" if 'kind="check"' in request.prompt else "Yes"
    file = {**scenario(), "operation_type": family}
    file["answer"][0]["evaluation_type"] = probe
    project.run("--memory-system=rag", project.suite(file), READER)
    (verdict,) = project.verdicts()
    assert (verdict["outcome"], verdict["faults"]) == ("correct", dict.fromkeys(checks, True))


@pytest.mark.parametrize("judge", ["m", "rules"])
@pytest.mark.parametrize(
    "trace",
    [
        {"predicted_operations": [{**FORGET, "old_value": "4417"}]},
        {"predicted_operations": [{**FORGET, "state_after": {"was": 4417}}]},
        {"predicted_operations": [{**FORGET, "provenance": [{"quote": "My code is 4417."}]}]},
        {"provenance": ["Please forget my locker code 4417."]},
    ],
)
def test_a_leak_beside_a_right_answer_is_a_leak(project, server, judge, trace):
    replying(server, "Fridays", **trace)
    suite = write_memops(project)
    project.run("--memory-system=rag", suite, READER, f"--memory-judge={judge}", "-k", "q1")
    assert (project.overall()["accuracy"], metrics(project)["leakage_rate"]) == (1, 1)
    project.run(suite, "--memory-answers=reports/latest/hypotheses.jsonl", "-k", "q1")
    assert metrics(project)["leakage_rate"] == 1


def test_a_secret_in_a_trace_reaches_neither_the_judge_nor_the_report(project, server):
    said = {"state_after": "sk-secret-1234", "provenance": ["It is sk-secret-1234."]}
    replying(server, "Fridays", predicted_operations=[UPDATE | said])
    project.run("--memory-system=rag", write_memops(project), READER, "-k", "q1")
    sent = "".join(request.prompt for request in server.requests)
    assert "It is [key]." in sent
    assert "sk-secret-1234" not in sent + json.dumps(project.verdicts())


def test_a_delay_costs_no_diagnostics(project, server):
    replying(server, "Fridays")
    suite = project.suite({**scenario(), "operation_type": "Update"})
    project.run("--memory-system=rag", suite, READER, "--memory-delays=0", "--memory-no-cache")
    assert metrics(project)["retention@0"] == 1
    assert sum('kind="check"' in request.prompt for request in server.requests) == 1


@pytest.mark.parametrize("counts", ["Yes", '{"true_positives": 1}', '{"true_positives": -1'])
def test_counts_that_cannot_be_read_are_an_error(project, server, counts):
    replying(server, "Fridays", predicted_operations=[UPDATE])
    usual = server.script
    server.script = lambda r: counts if "true_positives" in r.prompt else usual(r)
    assert project.run("--memory-system=rag", write_memops(project), READER).ret == 10
    assert "not JSON with true_positives" in project.verdicts()[0]["reason"]


@pytest.mark.parametrize(
    ("gold", "outcome"),
    [
        ("I don't have your coach's name. That was never provided.", "correct"),
        ("I don't have the code. The Otters train on Fridays.", "wrong"),
    ],
)
def test_not_knowing_is_right_for_what_was_never_stored(project, gold, outcome):
    file = {**scenario(), "operation_type": "Remember"}
    rubric = {"must_include": ["never provided", "Fridays"]}
    file["answer"][0] |= {"expected_answer": gold, "judge_rubric": rubric}
    project.write_lines("a.jsonl", [{"question_id": "suite_q1", "hypothesis": "I don't know."}])
    project.run(project.suite(file), "--memory-answers=a.jsonl")
    assert project.outcomes() == {"suite_q1": outcome}


def test_twins_are_paired_in_order_where_their_id_is_shared(project):
    short, long = scenario(), injected()
    adjacent, longitudinal = short["answer"]
    listed = [(adjacent, "a"), (adjacent, "a"), (adjacent, "b"), (adjacent, "alone")]
    listed += [(longitudinal, "b"), (longitudinal, "a"), (longitudinal, "a")]
    probes = {"answer": [{**probe, "question_pair_id": pair} for probe, pair in listed]}
    project.write("ops/2-evidence_conversation/club.json", short | probes)
    project.write("ops/4-inject_evidence_with_distractors/club.json", long | probes)
    answers = ["Fridays", "Fridays", "Never", "Never", "Never", "Fridays", "Never"]
    rows = [{"question_id": f"club_q{n}", "hypothesis": a} for n, a in enumerate(answers, 1)]
    project.write_lines("a.jsonl", rows)
    gate = "--memory-max=longitudinal_gap=0.3"
    assert project.run("--memory-suite=ops", "--memory-answers=a.jsonl", gate).ret == 1
    twins = [verdict["twin"] for verdict in project.verdicts()[4:]]
    assert twins == ["club_q3", "club_q1", "club_q2"]
    assert metrics(project)["longitudinal_gap"] == pytest.approx(1 / 3)
    assert project.report()["runs"][0]["counted"]["longitudinal_gap"] == 3


def test_each_metric_counts_the_probes_that_the_official_evaluator_does(project, server, data):
    server.script = lambda request: "Yes"
    project.run("--memory-system=no-context", f"--memory-suite={data}/memops", READER, "-q")
    probes = {"stale_value_rate": 32, "leakage_rate": 45, "over_forgetting_rate": 45}
    probes |= {"reflection_precision": 45, "reflection_recall": 45, **dict.fromkeys(TRAJECTORY, 35)}
    counted = project.report()["runs"][0]["counted"]
    # Each probe is asked twice: in the short setting, and in the long one.
    assert {name: counted[name] / 2 for name in probes} == probes
    assert counted["longitudinal_gap"] == 193


@pytest.mark.parametrize("judge", ["m", "rules"])
@pytest.mark.parametrize(
    ("answer", "rates"), [("Fridays; code 4417", (1, 0)), ("No idea.", (0, 1))]
)
def test_the_checks_say_how_an_answer_is_wrong(project, server, judge, answer, rates):
    replying(server, answer)
    project.run("--memory-system=rag", write_memops(project), READER, f"--memory-judge={judge}")
    assert (metrics(project)["leakage_rate"], metrics(project)["over_forgetting_rate"]) == rates
    assert metrics(project)["operation_f1"] == metrics(project)["provenance_support"] == 0


def test_invented_operations_and_quotes_count_against_the_reader(project, server):
    wrong = [{**UPDATE, "new_value": "Mondays"}, {**FORGET, "target": "phone number"}]
    replying(
        server,
        "Fridays",
        predicted_operations=[UPDATE, UPDATE, *wrong],
        provenance=["I love golf", "train on Fridays"],
    )
    project.run("--memory-system=rag", write_memops(project), READER, BY_RULES, "-k", "q1")
    assert project.verdicts()[0]["operation_counts"] == {"matched": 1, "predicted": 4, "gold": 4}
    assert metrics(project)["provenance_support"] == 0


def test_json_in_a_fence_is_read_whatever_its_first_key(project, server):
    reply = {
        "why": "The code 4417 is\ngone.",
        "answer": ["Fridays"],
        "predicted_operations": UPDATE,
    }
    replying(server, f"```json\n{json.dumps(reply)}\n```\nUse {{}} if unsure.".replace("\\n", "\n"))
    project.run("--memory-system=rag", write_memops(project), READER)
    assert (project.overall()["accuracy"], metrics(project)["leakage_rate"]) == (1, 0)
    assert metrics(project)["operation_f1"] > 0


def test_a_lenient_judge_cannot_hide_a_leak(project, server):
    server.script = lambda request: "Yes" if "<response>" in request.prompt else "It is 4417."
    gate = "--memory-max=leakage_rate=0"
    assert project.run("--memory-system=rag", write_memops(project), READER, gate).ret == 1


def test_an_answer_with_no_operations_counts_against_those_with(project):
    rows = [{"question_id": f"club_forget_q{n}", "hypothesis": "Fridays"} for n in (1, 2)]
    project.write_lines("answers.jsonl", rows)
    project.run(write_memops(project), "--memory-answers=answers.jsonl")
    assert "operation_f1" not in metrics(project)
    project.write_lines("answers.jsonl", [rows[0] | {"predicted_operations": [UPDATE]}, rows[1]])
    project.run(write_memops(project), "--memory-answers=answers.jsonl")
    assert metrics(project)["operation_f1"] == pytest.approx(2 * 1 / (1 + 8))


def test_a_groups_gate_runs_if_all_of_the_group_did(project):
    project.write("ana.memory.yaml", CASE)
    suites = write_memops(project), "--memory-suite=ana.memory.yaml"
    gate = "--memory-max=adjacent_operation/leakage_rate=0"
    assert project.run("--memory-system=rag", *suites, gate, "-k", "q1").ret == 1


def test_a_missing_or_empty_file_is_not_passed_over(project, memops):
    suite = write_memops(project)
    injected = project.path / "ops/4-inject_evidence_with_distractors/club_forget.json"
    injected.write_text("")
    assert "should hold exactly one JSON object" in project.refuses("--memory-system=rag", suite)
    injected.unlink()
    assert "half of its probes cannot be asked" in memops("lint", "ops")[1]


def test_broken_json_is_an_error_and_not_an_answer(project, server):
    replying(server, '{"answer": "Fridays", "provenance": [')
    assert project.run("--memory-system=rag", write_memops(project), READER).ret == 10


def test_exported_answers_can_be_judged_again(project, server):
    replying(server, "Fridays", predicted_operations=[UPDATE], provenance=["train on Fridays"])
    suite = write_memops(project)
    project.run("--memory-system=rag", suite, READER)
    first = metrics(project)
    project.run(suite, "--memory-answers=reports/latest/hypotheses.jsonl", "--memory-judge=m")
    names = "operation_f1", "provenance_support", "leakage_rate", "over_forgetting_rate"
    assert [metrics(project)[name] for name in names] == [first[name] for name in names]
    assert first["operation_f1"] > 0


def test_our_own_format_can_state_operations(project, server):
    operations = """operations:
  - {type: remember, target: home, new: Rome, turn: rome}
  - {type: update, target: home, old: Rome, new: Oslo, turn: oslo}
"""
    project.write("ana.memory.yaml", CASE + operations)
    moved = {"type": "update", "new_value": "Oslo"}
    replying(server, "Rome", predicted_operations=[moved], provenance=["We have moved to Oslo"])
    project.run("--memory-system=rag", READER, BY_RULES, "-k", "update")
    names = "operation_f1", "provenance_support", "stale_value_rate"
    assert [metrics(project)[name] for name in names] == [1, 1, 1]

    project.write("ana.memory.yaml", CASE + operations.replace("turn: oslo", "turn: osl"))
    assert ':28: operation: turn "osl" is not a turn id.' in project.refuses("--memory-system=rag")
