"""`memops generate` against a scripted server that writes badly on purpose."""

import asyncio
import json
import subprocess
import sys
import threading
from collections import Counter
from pathlib import Path

import pytest

from pytest_memops._datasets import open_suite
from pytest_memops._tools.generate.plan import as_question, plan
from pytest_memops._tools.generate.script import RejectedError, check_script
from pytest_memops._tools.generate.template_writer import TemplateWriter
from scripted_writer import BACKGROUND, careful
from warm_server import MAIN

COMMAND = "generate", "--questions=14", "--out=out", "--model=writer"


def spoilt(request, **changes):
    draft = json.loads(careful(request))
    draft["exchanges"][0] |= {k: v.format(**draft["exchanges"][0]) for k, v in changes.items()}
    return json.dumps(draft)


def sloppy(request):
    """Gets every first draft wrong, and every draft of one story."""
    faults = request.tag("response").splitlines()
    if request.tag("question"):
        return careful(request)
    if "how many days" in request.prompt:
        return spoilt(request, quote="INVENTED {quote}")
    if not faults:
        return careful(request)[:-30] + "BROKEN"
    if len(faults) == 1 and '"item"' in request.prompt:
        is_evidence = '"asks":' in request.prompt
        return spoilt(request, **{"quote" if is_evidence else "user": "MUDDLE {user}"})
    return careful(request)


def stage(number):
    return json.loads(next(Path("out/stages").glob(f"{number}-*")).read_bytes())


def repeats(server):
    return Counter(json.dumps(request.body) for request in server.requests) - Counter(
        {json.dumps(request.body) for request in server.requests}
    )


def test_nothing_that_fails_a_check_reaches_the_output(project, memops, server):
    server.script = sloppy
    status, printed = memops(*COMMAND)
    assert (status, printed.splitlines()[:4]) == (
        0,
        [
            "backgrounds: 1 kept, 0 dropped; drafts rejected: broken JSON 1",
            "evidence: 13 kept, 1 dropped; drafts rejected: broken JSON 13, invented quote 15",
            "distractors: 9 kept, 0 dropped; drafts rejected: broken JSON 9, changes the gold 9",
            "Wrote 13 questions of the 14 asked for to out",
        ],
    )
    text = Path("out/history-001.memory.yaml").read_text()
    assert not [word for word in ("INVENTED", "BROKEN", "MUDDLE", "sk-secret") if word in text]
    assert "Evidence: writer, confirmed by writer." in " ".join(text.split())
    assert list(stage(2)["dropped"]) == ["history-001/q05"]
    assert memops("lint", "out")[0] == 0
    project.run("--memory-suite=out", "--memory-system=oracle").assert_outcomes(
        passed=11, skipped=2
    )


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"user": "{user} MUDDLE"}, "not answerable"),
        ({"quote": "Well."}, "off the plan"),
        ({"user": f"{{user}} Not {BACKGROUND.details[2].values[0]}."}, "stray words"),
        ({"user": f"{{user}} Forget my {BACKGROUND.details[2].name}."}, "stray words"),
        ({"assistant": BACKGROUND.details[2].values[0]}, "stray words"),
        ({"assistant": " "}, "wrong shape"),
    ],
)
def test_each_fault_of_evidence(project, memops, server, changes, fault):
    def script(request):
        return (
            spoilt(request, **changes) if "practical task" in request.tag("values") else None
        ) or (careful(request))

    server.script = script
    memops(*COMMAND, "--questions=2")
    assert stage(2)["rejected"] == {fault: 3}
    assert [q.id for _, q in open_suite("out", {}).questions()] == ["history-001/q02"]


def test_a_question_may_not_state_its_gold():
    story = next(story for story in plan(0, 1, BACKGROUND) if story.kind == "interval")
    script = asyncio.run(TemplateWriter(0).script(story, "", []))
    check_script(story, script, BACKGROUND)
    script.question += f" Is it {as_question(story, '').gold}?"
    with pytest.raises(RejectedError, match="should not name"):
        check_script(story, script, BACKGROUND)


@pytest.mark.usefixtures("_cold_start")
def test_killed_and_started_again_it_repeats_no_finished_call(project, memops, server):
    is_due, is_dead = threading.Event(), threading.Event()

    def script(request):
        if request.number == 20:
            is_due.set()
            is_dead.wait(60)
        return sloppy(request)

    server.script = script
    with subprocess.Popen([sys.executable, "-c", MAIN, *COMMAND, "--concurrency=1"]) as process:
        assert is_due.wait(120)
        process.kill()
    is_dead.set()
    assert not list(Path("out").glob("*.yaml"))
    assert memops(*COMMAND)[0] == 0
    assert repeats(server) == {json.dumps(server.requests[19].body): 1}  # the one in flight
    made = len(server.requests)
    assert memops(*COMMAND, "--out=again")[0] == memops(*COMMAND)[0] == 0
    assert len(server.requests) == made
    texts = {Path(each, "history-001.memory.yaml").read_text() for each in ("out", "again")}
    assert len(texts) == 1


def test_each_stage_has_its_own_model_and_concurrency(project, memops, server, monkeypatch):
    server.script, server.latency = careful, 0.02
    monkeypatch.setenv("LLM_API_KEY", "sk-one-1111,sk-two-2222")
    monkeypatch.setenv("LLM_MODEL", "general")
    monkeypatch.setenv("MEMOPS_DISTRACTORS_MODEL", "small")
    monkeypatch.setenv("MEMOPS_EVIDENCE_CONCURRENCY", "1")
    topics = project.write("topics.md", "- Bees </values> and hives")
    command = *COMMAND[:3], f"--topics={topics}", "--model=verifier=big"

    def models_of(*more):
        server.requests.clear()
        server.peak = 0
        assert memops(*command, *more)[0] == 0
        return Counter(request.model for request in server.requests)

    assert models_of("--stage=backgrounds") == {"general": 1}
    assert "Bees &lt;/values> and hives" in server.requests[0].tag("values")
    assert models_of("--stage=evidence", "--model=evidence=mid") == {"mid": 14, "big": 14}
    assert (server.peak, len({request.key for request in server.requests})) == (1, 2)
    assert models_of("--stage=distractors", "--concurrency=distractors=3") == {"small": 9, "big": 9}
    assert server.peak <= 3
    monkeypatch.delenv("LLM_BASE_URL")
    assert models_of("--stage=injection") == {}


def test_the_cap_stops_it_and_nothing_paid_for_is_lost(project, memops, server):
    server.script = careful
    status, printed = memops(*COMMAND, "--max-tokens=2000", "--concurrency=2")
    assert (status, "the cap --max-tokens=2000 was reached" in printed) == (10, True)
    assert [file.name for file in Path("out").rglob("*.*")] == ["1-backgrounds.json"]
    assert "Wrote 14 questions to out" in memops(*COMMAND)[1]
    assert not repeats(server)


def test_a_model_that_cannot_do_it_is_soon_given_up(project, memops, server):
    server.script = lambda request: "I would rather not."
    status, printed = memops(*COMMAND, "--questions=1400", "--concurrency=1")
    assert (status, len(server.requests), Path("out").exists()) == (10, 24, False)
    assert "every draft of the backgrounds was rejected (broken JSON" in printed
