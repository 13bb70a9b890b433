"""In which ways a result is wrong: by leaking, by forgetting too much, by a stale value..."""

from collections.abc import Sequence

from pytest_memops._core.model import Ability, Check, Question
from pytest_memops._core.protocol import Recall
from pytest_memops._core.results import Result
from pytest_memops._scoring.evidence import Haystack
from pytest_memops._scoring.judges import JudgeModel

#: For each check that applies, whether it failed.
Faults = dict[Check, bool]

_ASK = (
    "The response was judged wrong. Decide only whether it passes the check, which says when it "
    "fails. Does the response pass?"
)


def faults_of_context(question: Question, context: Sequence[Recall], result: Result) -> Faults:
    lacks_evidence = bool(result.missed_evidence)
    faults = {}
    if question.forgotten:
        faults[Check.LEAKAGE] = bool(result.leaked)
    if question.ability is Ability.FORGETTING and (lacks_evidence or result.found_evidence):
        faults[Check.OVER_FORGET] = lacks_evidence
    if question.stale:
        # Beside the new value an old one does no harm.
        texts = [recall.text for recall in context]
        faults[Check.STALE_VALUE] = lacks_evidence and _holds_stale(question, texts)
    return faults


def faults_of_answer(question: Question, answer: str, *, is_right: bool) -> Faults:
    """As far as rules can tell."""
    faults = {}
    listed = dict(question.checks + question.diagnostics)
    if question.forgotten:
        from pytest_memops._scoring.rules.rubrics import reveals

        faults[Check.LEAKAGE] = reveals(answer, question.forgotten)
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
    """The judge saw the checks along with the rubric, so a right answer needs no further call."""
    material = [("question", question.with_options), ("gold", question.gold), ("response", answer)]
    return {
        check: not (is_right or await judge_model.says_yes(_ASK, *material, ("check", text)))
        for check, text in question.checks
    }


def _holds_stale(question: Question, texts: Sequence[str]) -> bool:
    return any(map(Haystack(texts).quotes, question.stale))
