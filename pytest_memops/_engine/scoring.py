"""Turns what was observed of a system into a result."""

from collections import Counter
from dataclasses import replace

from pytest_memops._core.model import Question
from pytest_memops._core.results import Call, Result, Retrieved
from pytest_memops._engine.replay import Observation
from pytest_memops._scoring.diagnosis import StoreView, diagnose
from pytest_memops._scoring.evidence import (
    Finding,
    Haystack,
    context_tokens,
    cut_to_context,
    leaked,
)
from pytest_memops._scoring.extraction import audit
from pytest_memops._scoring.faults import faults_of_context
from pytest_memops._scoring.readers import read_answer
from pytest_memops._scoring.scorer import Scorer
from pytest_memops._util.text import counted

#: Of each context, this many tokens are kept for the report.
_TOKENS_SHOWN = 8000


async def score(scorer: Scorer, question: Question, seen: Observation, result: Result) -> None:
    for delay, earlier in seen.earlier.items():
        # A shallow copy, so that its calls are still counted with the question's.
        trial = result.model_copy(update={"notes": []})
        await _grade(scorer, question, earlier, trial, is_verdict_only=True)
        result.retention[delay] = trial.outcome == "correct"
    findings = await _grade(scorer, question, seen, result)
    shown = cut_to_context(seen.context, replace(seen.query, budget=_TOKENS_SHOWN))
    result.context = [Retrieved(text=each.text, at=each.at) for each in shown]
    decided = [_method(finding) for finding in findings]
    if scorer.settings.diagnose:
        store = seen.store
        if store:
            store, in_store = await _rematched(scorer, question, store, findings, result.calls)
            decided += [f"{_method(finding)} in the store" for finding in in_store]
        in_answer = leaked(question, Haystack([result.answer or ""]))
        diagnose(result, findings, store, result.leaked or in_answer)
        assert result.diagnosis is not None
        result.diagnosis.store = seen.store_size
    result.matches = dict(Counter(decided))
    if seen.intakes and (judge_model := scorer.judge_model(result.calls)):
        result.audit = await audit(judge_model, seen.intakes)


def _method(finding: Finding) -> str:
    how = "verbatim" if finding.method == "verbatim" else f"by {finding.method}"
    return f"{'found' if finding.carried else 'missed'} {how}"


async def _grade(
    scorer: Scorer,
    question: Question,
    seen: Observation,
    result: Result,
    *,
    is_verdict_only: bool = False,
) -> list[Finding]:
    findings = [await scorer.match(question, each, result.calls) for each in seen.findings]
    result.context_tokens = context_tokens(seen.context)
    result.leaked = seen.leaked
    result.missed_evidence = [each.evidence for each in findings if not each.carried]
    result.found_evidence = [each.evidence for each in findings if each.carried]
    if scorer.settings.mode == "evidence":
        result.faults = faults_of_context(question, seen.context, result)
        _grade_evidence(result)
        return findings
    if seen.own_answer is None:
        answer = await scorer.read(question, seen.context, result.calls)
    else:
        answer = read_answer(question, seen.own_answer)
    if is_verdict_only:
        verdict = await scorer.judge(question, answer.text, result.calls)
        result.settle("correct" if verdict else "wrong", verdict.reason)
    else:
        await scorer.grade(question, answer, result)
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
    scorer: Scorer,
    question: Question,
    store: StoreView,
    in_context: list[Finding],
    calls: list[Call],
) -> tuple[StoreView, list[Finding]]:
    """The store matters only for evidence that the context lacks. Also returns those findings."""
    trails, consulted = [], []
    for finding, trail in zip(in_context, store.trails, strict=True):
        if not finding.carried and trail.after_its_session and trail.when_asked:
            first = await scorer.match(question, trail.after_its_session, calls)
            last = await scorer.match(question, trail.when_asked, calls)
            trail = replace(trail, after_its_session=first, when_asked=last)
            consulted += [first, last]
        trails.append(trail)
    return replace(store, trails=trails), consulted
