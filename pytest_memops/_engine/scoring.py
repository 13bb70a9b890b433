"""Turns what was observed of a system into a result."""

from collections import Counter
from dataclasses import replace

from pytest_memops._context import context_tokens
from pytest_memops._diagnosis.blame import diagnose
from pytest_memops._diagnosis.store import StoreView
from pytest_memops._engine.examiner import Examiner
from pytest_memops._engine.interview import Observation
from pytest_memops._judging.evidence import Finding
from pytest_memops._model import Question
from pytest_memops._results import Call, Result
from pytest_memops._text import counted


async def score(examiner: Examiner, question: Question, seen: Observation, result: Result) -> None:
    for delay, earlier in seen.earlier.items():
        # A shallow copy, so that its calls are still counted with the question's.
        trial = result.model_copy(update={"notes": []})
        await _grade(examiner, question, earlier, trial)
        result.retention[delay] = trial.outcome == "correct"
    findings = await _grade(examiner, question, seen, result)
    if examiner.settings.diagnose:
        store = seen.store and await _rematched(
            examiner, question, seen.store, findings, result.calls
        )
        diagnose(result, findings, store)
        assert result.diagnosis is not None
        result.diagnosis.store = seen.store_size
        result.diagnosis.proof = result.diagnosis.proof and examiner.redact(result.diagnosis.proof)


async def _grade(
    examiner: Examiner, question: Question, seen: Observation, result: Result
) -> list[Finding]:
    findings = [await examiner.match(question, each, result.calls) for each in seen.findings]
    result.context_tokens = context_tokens(seen.context)
    result.leaked = seen.leaked
    result.missed_evidence = [each.evidence for each in findings if not each.carried]
    result.matches = dict(
        Counter(f"{'found' if each.carried else 'missed'} by {each.method}" for each in findings)
    )
    if examiner.settings.mode == "evidence":
        _grade_evidence(result)
        return findings
    answer = seen.own_answer
    if answer is None:
        answer = await examiner.read(seen.query, seen.context, result.calls)
    await examiner.grade(question, answer, result)
    return findings


def _grade_evidence(result: Result) -> None:
    faults = []
    if result.missed_evidence:
        faults.append(f"lacks {counted(len(result.missed_evidence), 'piece')} of evidence")
    if result.leaked:
        faults.append(f"holds {counted(len(result.leaked), 'value')} that should be forgotten")
    if faults:
        result.settle("wrong", f"The context {' and '.join(faults)}.")
    else:
        result.settle("correct", "The context carries all the evidence.")


async def _rematched(
    examiner: Examiner,
    question: Question,
    store: StoreView,
    in_context: list[Finding],
    calls: list[Call],
) -> StoreView:
    """The store is put to the matcher's model only for evidence that the context lacks."""
    trails = []
    for finding, trail in zip(in_context, store.trails, strict=True):
        if not finding.carried and trail.after_its_session and trail.when_asked:
            trail = replace(
                trail,
                after_its_session=await examiner.match(question, trail.after_its_session, calls),
                when_asked=await examiner.match(question, trail.when_asked, calls),
            )
        trails.append(trail)
    return replace(store, trails=trails)
