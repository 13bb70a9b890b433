import pytest

from pytest_memops._core.model import Ability, Check
from pytest_memops._core.results import PHASES, Result
from pytest_memops._metrics.table import METRICS, metrics_of


def figures(check, *, failed):
    names = dict.fromkeys(("system", "suite", "question_id", "category", "history"), "x")
    texts = dict.fromkeys(("question", "gold", "reason"), "x")
    result = Result(
        **names, **texts, ability=Ability.UPDATE, outcome="correct", faults={check: failed}
    )
    return metrics_of([result], [])


@pytest.mark.parametrize("check", Check)
def test_failing_any_check_worsens_exactly_one_metric(check):
    passing, failing = figures(check, failed=False), figures(check, failed=True)
    (name,) = [name for name in passing if passing[name] != failing[name]]
    assert (failing[name] > passing[name]) == METRICS[name].lower_is_better


@pytest.mark.parametrize("phase", PHASES)
def test_every_stage_is_a_metric_that_needs_a_diagnosis(phase):
    assert METRICS[phase].needs_diagnosis
