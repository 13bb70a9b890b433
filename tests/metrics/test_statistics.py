import pytest
from hypothesis import example
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment
from scipy.stats import binom, binomtest, t

from pytest_memops._gates.checks import MaxDrop
from pytest_memops._metrics.statistics import (
    chance_of_guessing,
    chance_of_losing,
    fewest_significant_losses,
    interval,
    t_quantile,
    t_tail,
)
from pytest_memops._scoring import diagnostics
from seeded import given


@given(st.integers(0, 60), st.integers(1, 60))
def test_independent_questions_get_wilsons_interval(right, wrong):
    expected = binomtest(right, right + wrong).proportion_ci(method="wilson")
    assert interval([(1, 1)] * right + [(0, 1)] * wrong) == pytest.approx(tuple(expected))


def test_questions_that_fail_together_count_as_fewer():
    assert interval([(50, 50), (0, 50)] * 5) == pytest.approx(interval([(1, 1), (0, 1)] * 5))
    assert interval([(25, 50)] * 10) == pytest.approx(interval([(1, 1), (0, 1)] * 250))


def test_a_perfect_score_on_few_histories_is_no_surer_than_one_miss():
    assert interval([(100, 100)] * 2)[0] == pytest.approx(
        interval([(100, 100), (99, 100)])[0], 0.02
    )


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)).filter(any), min_size=1))
def test_an_interval_holds_its_score(counts):
    low, high = interval([(right, right + wrong) for right, wrong in counts])
    assert 0 <= low <= sum(right for right, _ in counts) / sum(map(sum, counts)) <= high <= 1


@given(st.integers(1, 60), st.integers(0, 60))
def test_the_paired_gate_is_the_exact_one_sided_test(lost, gained):
    p_value = binomtest(lost, lost + gained, alternative="greater").pvalue
    assert chance_of_losing(lost, gained) == pytest.approx(p_value)
    assert (lost >= fewest_significant_losses(gained, 0.025)) == (p_value <= 0.025)


@given(st.integers(1, 40) | st.integers(1, 20_000))
@example(1)
@example(2)
@example(19_999)
@example(20_000)
def test_students_quantile_is_scipys(freedom):
    assert t_quantile(freedom) == pytest.approx(t.ppf(0.975, freedom), rel=1e-9)
    assert t_quantile(freedom, 0.996) == pytest.approx(t.ppf(0.996, freedom), rel=1e-8)
    for value in (-1.5, 2.5):
        assert t_tail(value, freedom) == pytest.approx(t.sf(value, freedom), rel=1e-8)


@given(st.integers(0, 3000), st.integers(-150, 300))
@example(9_900, 200)
@example(0, 20_000)
def test_the_paired_test_is_scipys_on_many_flips(gained, net_loss):
    lost = max(0, gained + net_loss)
    expected = binom.cdf(gained, lost + gained, 0.5)
    assert chance_of_losing(lost, gained) == pytest.approx(expected, rel=1e-9, abs=1e-250)


@given(st.integers(0, 500), st.floats(1e-6, 0.05))
@example(9_800, 0.025)
def test_one_loss_fewer_is_not_significant(gained, alpha):
    flips = gained + fewest_significant_losses(gained, alpha)
    assert binom.cdf(gained, flips, 0.5) <= alpha * (1 + 1e-9)
    assert binom.cdf(gained, flips - 1, 0.5) > alpha * (1 - 1e-9)


@given(st.integers(1, 20_000), st.floats(0.01, 1), st.integers(-300, 300))
@example(20_000, 0.25, 200)
@example(3, 1, 0)
def test_the_chance_of_guessing_is_scipys(asked, chance, surplus):
    right = min(asked, max(1, round(asked * chance) + surplus))
    expected = binom.sf(right - 1, asked, chance)
    assert chance_of_guessing(right, asked, chance) == pytest.approx(expected, rel=1e-9, abs=1e-250)


@given(st.lists(st.sets(st.integers(0, 7), max_size=3), min_size=1, max_size=10))
@example([{0, 1}, {1, 2}, {2, 3}, {0}, {0}])
def test_operations_are_paired_as_by_scipys_assignment(fits):
    same = [[gold in own for gold in range(8)] for own in fits]
    best = zip(*linear_sum_assignment(same, maximize=True), strict=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(diagnostics, "_is_same", lambda own, gold: gold in own)
        assert diagnostics._most_pairs(fits, range(8)) == sum(same[p][g] for p, g in best)


def test_a_drop_equal_to_its_limit_holds():
    assert MaxDrop("overall", None, 0.29).fewest_losses(100) == 30
