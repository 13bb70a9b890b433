import pytest
from hypothesis import strategies as st
from scipy.stats import binomtest

from gate_simulation import trip_rate
from pytest_memops._gates.checks import Tolerance
from pytest_memops._metrics.statistics import chance_of_losing, interval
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
    assert (lost - gained >= Tolerance("paired", 0.025).trips_at(200, gained)) == (p_value <= 0.025)


def test_a_drop_equal_to_its_limit_holds():
    assert Tolerance("max-drop", 0.29).trips_at(100, gained=0) == 30


def test_the_gate_ignores_noise_and_catches_a_five_point_drop(tmp_path):
    assert trip_rate(tmp_path, drop=0, trials=150) <= 0.05
    assert trip_rate(tmp_path, drop=0.05, trials=150) >= 0.8
