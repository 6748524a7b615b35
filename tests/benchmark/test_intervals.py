import numpy as np
import pytest

from readability.evaluation.intervals import intervals
from readability.features.target import Target


def sample(random, groups, size):
    """Two even classes, and a classifier that is right 70% of the time, more in some groups."""
    truth = random.integers(0, 2, groups * size)
    is_right = random.random(groups * size) < random.beta(3.5, 1.5, groups).repeat(size)
    names = np.arange(groups).repeat(size) if size > 1 else None
    return Target("nominal", ["a", "b"], truth, names), np.where(is_right, truth, 1 - truth)


@pytest.mark.parametrize(("groups", "size"), [(300, 1), (20, 30)])
def test_intervals_hold_the_true_figure_about_95_times_in_100(groups, size):
    random = np.random.default_rng(0)
    samples = (sample(random, groups, size) for _ in range(200))
    found = [intervals(truth, [predicted]) for truth, predicted in samples]
    for name in ("accuracy", "macro_f1"):
        assert 0.9 <= np.mean([one[name][0] <= 0.7 <= one[name][1] for one in found]) <= 0.99


def test_repeats_do_not_narrow_an_interval():
    truth, predicted = sample(np.random.default_rng(0), 100, 1)
    once, twice = intervals(truth, [predicted]), intervals(truth, [predicted] * 2)
    assert once == twice


def test_one_text_has_no_interval():
    assert intervals(Target("nominal", ["a", "b"], np.array([0])), [np.array([0])]) == {}
