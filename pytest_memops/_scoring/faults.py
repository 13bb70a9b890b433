"""In which ways a result is wrong: by leaking, by forgetting too much, by a stale value..."""

from collections.abc import Sequence

from pytest_memops._core.model import Ability, Check, Question
from pytest_memops._core.protocol import Recall
from pytest_memops._scoring.evidence import Finding, revealed
from pytest_memops._scoring.judges import JudgeModel
from pytest_memops._scoring.values import reveals

#: For each check that applies, whether it failed.
Faults = dict[Check, bool]

_ASK = (
    "The response was judged wrong. Decide only whether it passes the check, which says when it "
    "fails. Does the response pass?"
)


def faults_of_context(
    question: Question, context: Sequence[Recall], findings: Sequence[Finding], *, has_leaked: bool
) -> Faults:
    """Return the faults that a context shows."""
    lacks_evidence = not all(finding.carried for finding in findings)
    faults = {}
    if question.forgotten:
        faults[Check.LEAKAGE] = has_leaked
    if question.ability is Ability.FORGETTING and findings:
        faults[Check.OVER_FORGET] = lacks_evidence
    if question.stale:
        # Beside the new value an old one does no harm.
        texts = [recall.text for recall in context]
        faults[Check.STALE_VALUE] = lacks_evidence and _holds_stale(question, texts)
    return faults


def faults_of_answer(question: Question, answer: str, *, is_right: bool) -> Faults:
    """Return the faults that an answer shows, as far as rules can tell."""
    faults = {}
    listed = dict(question.checks + question.diagnostics)
    if question.forgotten:
        faults[Check.LEAKAGE] = any(reveals(answer, value) for value in question.forgotten)
    if question.ability is Ability.FORGETTING and (Check.OVER_FORGET in listed or not listed):
        faults[Check.OVER_FORGET] = not is_right and not faults.get(Check.LEAKAGE)
    if question.stale:
        faults[Check.STALE_VALUE] = not is_right and _holds_stale(question, [answer])
    if Check.HALLUCINATION in listed:
        from pytest_memops._scoring.rules import withholds

        faults[Check.HALLUCINATION] = not is_right and not withholds(answer)
    return faults


async def faults_by_model(
    judge_model: JudgeModel, question: Question, answer: str, *, is_right: bool
) -> Faults:
    """Return the faults that a model finds. A right answer has passed every check."""
    material = [("question", question.with_options), ("gold", question.gold), ("response", answer)]
    return {
        check: not (is_right or await judge_model.says_yes(_ASK, *material, ("check", text)))
        for check, text in question.checks
    }


def _holds_stale(question: Question, texts: Sequence[str]) -> bool:
    return bool(revealed(question.stale, texts))
