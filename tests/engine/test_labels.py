import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from readability.errors import InputError, UsageError
from readability.evaluation.splits import k_fold, leave_one_out, plan_for, repeated_texts
from readability.features.target import Target


@pytest.mark.parametrize(
    "ordered",
    [
        [2, 10, 11],
        ["2", "10"],
        ["-1", "0,5", "1"],
        ["A1", "A2", "A2+", "B1", "C2"],
        ["grade-1", "Grade 2", "grade_10"],
        ["1st grade", "2nd grade", "10th grade"],
        ["2. Klasse", "10. Klasse"],
        ["K", "1", "2"],
        ["2-3", "4-5", "11-12"],
        ["ป.1", "ป.๒", "ป.6", "ม.1"],
        ["6.º de primaria", "1.º de secundaria"],
        ["low", "Medium", "high"],
    ],
)
def test_natural_orders(ordered):
    target = Target.of(ordered[::-1] * 3)
    assert (target.kind, target.labels) == ("ordinal", ordered)


@pytest.mark.parametrize("labels", [["sport", "art"], ["a1", "x2"], [1, 2, "none"], [True, False]])
def test_other_labels_are_nominal(labels):
    assert Target.of(labels * 3).kind == "nominal"


def test_scores_are_continuous_unless_overruled():
    assert Target.of([0.3, -1.25, 2.5, 0.7]).kind == "continuous"
    assert Target.of(list(range(100))).kind == "continuous"
    assert Target.of([1, 2, 3], "continuous").values.tolist() == [1, 2, 3]
    assert Target.of([1, 2, 3], "nominal").kind == "nominal"
    assert Target.of(["b", "a", "c"], order=["c", " A", "b"]).labels == ["c", "a", "b"]


def test_one_label_in_several_spellings():
    target = Target.of(["B1", "ｂ1. ", "B1", "A2"])
    assert (target.labels, target.values.tolist()) == (["A2", "B1"], [1, 1, 1, 0])
    assert Target.of([1, "1.0", 1, 2]).labels == [1, 2]


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: Target.of(["a", " "]), InputError, "Text 2 has an empty label"),
        (lambda: Target.of([1, float("nan")]), InputError, "Text 2 has an empty label"),
        (lambda: Target.of(["a", "a"]).check_learnable(), InputError, "the label 'a'"),
        (lambda: Target.of([*range(30), "n/a"]), InputError, "'n/a' is no number"),
        (lambda: Target.of(["x" * n for n in range(1, 200)]), InputError, "199 different labels"),
        (lambda: Target.of(["a", "b"], "ordinal"), UsageError, "--order"),
        (lambda: Target.of(["a", "b"], order=["a"]), UsageError, "lacks the label 'b'"),
        (lambda: Target.of([1, "x"], "continuous"), InputError, "'x' is no number"),
        (lambda: k_fold(Target.of(["a"] * 9 + ["b"] * 3)), InputError, "'b' has only 3 texts"),
        (
            lambda: k_fold(Target.of(list("aaabbb"), groups=[1, 2, 3, 4, 4, 5]), 3),
            InputError,
            "'b' has only 2 groups",
        ),
        (lambda: plan_for(Target.of(["a", "b"]), ["test"] * 2), InputError, "none is left"),
    ],
)
def test_messages_name_the_cause(make, error, message):
    with pytest.raises(error, match=message):
        make()


@given(st.lists(st.integers(4, 15), min_size=2, max_size=5), st.integers(2, 4), st.integers(0, 9))
def test_folds_are_stratified_and_test_each_row_once(sizes, folds, seed):
    target = Target.of(np.repeat(range(len(sizes)), sizes).tolist())
    (splits,) = k_fold(target, folds, seed=seed).repeats
    assert sorted(np.concatenate([test for _, test in splits])) == list(range(len(target)))
    assert all(len(np.union1d(*split)) == sum(map(len, split)) == len(target) for split in splits)
    assert np.ptp([np.bincount(target.values[test]) for _, test in splits], axis=0).max() <= 1


@given(st.lists(st.integers(2, 9), min_size=9, max_size=20), st.integers(0, 9))
def test_groups_stay_whole_and_every_fold_has_every_label(sizes, seed):
    groups = np.repeat(range(len(sizes)), sizes)
    target = Target.of((groups % 3).tolist(), groups=groups)
    for train, test in k_fold(target, 3, seed=seed).repeats[0]:
        assert not set(groups[train]) & set(groups[test])
        assert set(target.values[test]) == {0, 1, 2}


def test_repeats_differ_and_seeds_repeat():
    target = Target.of([0, 1] * 20)

    def first_tests(seed):
        return [repeat[0][1].tolist() for repeat in k_fold(target, 4, 2, seed).repeats]

    assert first_tests(1) == first_tests(1) != first_tests(2)
    assert first_tests(1)[0] != first_tests(1)[1]


def test_leave_one_out_leaves_out_groups_where_there_are_some():
    for groups, tested in ((None, [[0], [1], [2]]), (["g", "h", "g"], [[0, 2], [1]])):
        (splits,) = leave_one_out(Target.of(list("aba"), groups=groups)).repeats
        assert [test.tolist() for _, test in splits] == tested


def test_a_given_split_wins_and_folds_never_touch_its_test_rows():
    target, splits = Target.of(list("ababab")), ["train", "dev", "", "val", "Test", "test_2"]
    ((split,),) = plan_for(target, splits).repeats
    assert [rows.tolist() for rows in split] == [[0, 1, 2, 3], [4, 5]]
    assert (
        max(np.concatenate(split).max() for split in plan_for(target, splits, folds=2).repeats[0])
        == 3
    )
    assert repeated_texts(["a", "b", "", "d", "a\n", ""], [split]) == 1


def test_numbered_units_are_not_merged_as_decimals():
    with pytest.raises(InputError, match=r"3\.1 and 3\.10"):
        Target.of([f"3.{unit}" for unit in range(1, 12)] * 3)
    assert len(Target.of([f"unit 3.{unit}" for unit in range(1, 12)] * 3, "nominal").labels) == 11
    assert Target.of(["2.5", "2.50", "2.5", "3"] * 3).labels == ["2.5", "3"]
