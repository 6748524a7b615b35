import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from readability.evaluation.significance import friedman, grouped_mcnemar, holm, mcnemar


def answers(only_first, only_second, both=7):
    first = [True] * only_first + [False] * only_second + [True] * both + [False] * both
    second = [False] * only_first + [True] * only_second + [True] * both + [False] * both
    return np.array(first), np.array(second)


def test_mcnemar_by_hand():
    assert mcnemar(*answers(1, 9)) == pytest.approx(2 * (1 + 10) / 2**10)
    assert mcnemar(*answers(0, 0)) == 1


@given(st.integers(0, 3000), st.integers(1, 3000))
def test_mcnemar_is_the_exact_binomial_test(first, second):
    expected = stats.binomtest(first, first + second).pvalue
    assert mcnemar(*answers(first, second)) == pytest.approx(expected, rel=1e-6)


def test_grouped_mcnemar_counts_a_group_once():
    first, second = answers(1, 9, both=0)
    alone = grouped_mcnemar(first, second, np.arange(10))
    assert alone == pytest.approx(stats.chi2.sf((9 - 1) ** 2 / (9 + 1), 1))
    copies = (one.repeat(20) for one in (first, second, np.arange(10)))
    assert grouped_mcnemar(*copies) == pytest.approx(alone)


def test_holm_by_hand():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.6, 0.7]) == [1, 1]
    assert holm([]) == []


@pytest.mark.parametrize("seed", range(5))
def test_friedman_agrees_with_scipy_on_tied_scores(seed):
    scores = np.random.default_rng(seed).integers(0, 4, (6, 4)).astype(float)
    found, expected = friedman(scores), stats.friedmanchisquare(*scores.T)
    assert (found.statistic, found.p_value) == pytest.approx(tuple(expected))
    assert found.mean_ranks == pytest.approx(stats.rankdata(-scores, axis=1).mean(axis=0))


def test_friedman_on_equal_scores():
    assert friedman(np.ones((3, 2))).p_value == 1
