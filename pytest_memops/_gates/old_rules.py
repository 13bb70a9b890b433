"""Which verdicts can differ from a baseline of scoring rules 1 though the system is the same.

Those rules took a memory with the right words for the evidence, asked for no date, saw a leak only
in the same spelling, and skipped fewer questions.
"""

from pytest_memops._core.model import Ability
from pytest_memops._core.parsing import RULES_JUDGE
from pytest_memops._core.results import EvidenceMatch, Result
from pytest_memops._core.run import Conditions
from pytest_memops._metrics.table import Metric
from pytest_memops._scoring.evidence import terms
from pytest_memops._util.text import plain, words

#: How pytest begins the reason of a question that is marked to be skipped.
_MARKED = "Skipped"
#: So many words in a row show that a memory is a piece of a turn.
_RUN = 6
_REDEFINED = ("session_ndcg", "unsure", "lucky", "retention")


def may_differ_by_rules(before: str, result: Result, conditions: Conditions) -> bool:
    """Return whether the outcome has changed in a way that the rules alone can account for."""
    if result.outcome in (before, "error"):
        return False
    if "skipped" in (before, result.outcome):
        return not result.reason.startswith(_MARKED)
    if conditions.mode == "answer":
        return conditions.judge == RULES_JUDGE and _may_have_been_accepted(result)
    if result.outcome == "correct":  # such a gain would hide a real loss
        return any(how.startswith("found by") for how in result.matches)
    context = [recall.text for recall in result.context]
    missed = (match for match in result.evidence if not match.carried)
    has_plain_leak = any(plain(value) in plain(text) for value in result.leaked for text in context)
    return not has_plain_leak and all(_had_the_words(each, result, context) for each in missed)


def is_redefined(metric: Metric, conditions: Conditions) -> bool:
    """Return whether a metric is now worked out in another way, even from the same verdicts."""
    is_judged = metric.section == "lifecycle" and conditions.mode == "answer"
    is_matched = metric.needs_diagnosis and metric.section != "store"
    return is_judged or is_matched or metric.name.startswith(_REDEFINED)


def _had_the_words(match: EvidenceMatch, result: Result, context: list[str]) -> bool:
    if match.shortfall == "no date":
        return True
    if match.shortfall == "absent":  # a piece of the right turn counted, and no other turn did
        runs = _runs_of_words(match.text)
        context = [text for text in context if runs & _runs_of_words(text)]
    wanted, share = terms(match.text), 1 / 2
    gold = terms(result.gold) - terms(result.question)
    if gold and len(gold & wanted) >= len(gold) * 2 / 3:
        wanted, share = gold & wanted, 2 / 3
    return any(len(wanted & terms(text)) >= len(wanted) * share for text in context)


def _runs_of_words(text: str) -> set[tuple[str, ...]]:
    said = words(text)
    return {tuple(said[start : start + _RUN]) for start in range(len(said) - _RUN + 1)}


def _may_have_been_accepted(result: Result) -> bool:
    """Return whether a wrong answer is near enough to the gold for a judge's rules to decide."""
    if result.outcome == "correct" or result.missed_evidence:
        return False
    if result.unsure or result.ability in (Ability.ABSTENTION, Ability.FORGETTING):
        return True
    gold = terms(result.gold)
    return len(gold & terms(result.answer or "")) >= len(gold) / 2
