"""Each stored predictor against the scikit-learn estimator, or the formula, that it stands for."""

from functools import partial

import numpy as np
import pytest
from samples import invented, rows_of
from scipy import sparse
from sklearn import linear_model, naive_bayes, svm
from sklearn.multiclass import OneVsOneClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from readability.errors import UsageError
from readability.features.target import Target
from readability.features.terms import Terms
from readability.models.bayes import ComplementBayes, Logistic, NaiveBayes
from readability.models.calibration import calibrate
from readability.models.linear import HighestScore, Linear
from readability.models.neighbours import Knn, Rocchio
from readability.models.ridge import Ridge
from readability.models.setup import CLASSIFIERS, Options
from readability.models.svm import BayesSvm, OrdinalSvm, PairwiseSvm, RbfSvm, Svm
from readability.models.tree import Tree

LINEAR_SVC = partial(svm.LinearSVC, dual=True, tol=0.1, random_state=0)
TREE = {"min_samples_leaf": 4, "random_state": 0}


@pytest.fixture(scope="module", params=[2, 4])
def data(request):
    texts, labels = invented(200, request.param, signal=0.08)
    matrix = Terms().fit(rows_of(texts), None)[1]
    return matrix[:120], Target.of(labels[:120], "nominal"), matrix[120:]


@pytest.mark.parametrize("is_dense", [False, True])
@pytest.mark.parametrize(
    ("ours", "peer"),
    [
        (Svm(), LINEAR_SVC()),
        (PairwiseSvm(), OneVsOneClassifier(LINEAR_SVC(loss="hinge"))),
        (RbfSvm(c=10, gamma=0.5), svm.SVC(C=10, gamma=0.5, break_ties=True)),
        (NaiveBayes(alpha=0.1), naive_bayes.MultinomialNB(alpha=0.1)),
        (ComplementBayes(alpha=0.5), naive_bayes.ComplementNB(alpha=0.5)),
        (Logistic(c=1), linear_model.LogisticRegression(solver="newton-cg")),
        (Ridge(), linear_model.RidgeClassifier(tol=1e-3)),
        (Knn(5), KNeighborsClassifier(5, metric="cosine", weights=lambda distance: 1 - distance)),
        (Tree(), DecisionTreeClassifier(criterion="entropy", **TREE)),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_stored_parameters_predict_as_scikit_learn_does(data, ours, peer, is_dense):
    known, target, new = data
    if is_dense:
        known, new = known.toarray(), new.toarray()
    found = ours.fit(known, target, 0).predict(new)
    peer.fit(known, target.values)
    assert found.values.tolist() == peer.predict(new).tolist()
    assert found.chances.sum(axis=1) == pytest.approx(1)
    if hasattr(peer, "predict_proba"):
        assert found.chances == pytest.approx(peer.predict_proba(new), abs=1e-3)


@pytest.mark.parametrize(
    ("ours", "peer"), [(Ridge(), linear_model.Ridge()), (Tree(), DecisionTreeRegressor(**TREE))]
)
def test_regressions_equal_scikit_learns(data, ours, peer):
    known, target, new = data
    scores = target.values + np.random.default_rng(0).normal(size=len(target))
    found = ours.fit(known, Target.of(scores.tolist()), 0).predict(new)
    assert found.values == pytest.approx(peer.fit(known, scores).predict(new), abs=0.01)


def test_rocchio_by_hand():
    known = np.array([[2, 0], [3, 4], [0, 1]], np.float32)
    predictor = Rocchio(negative=0.5).fit(known, Target.of(["a", "a", "b"]), 0)
    prototypes = np.array([[0.8, 0.4 - 0.5], [-0.4, 1 - 0.2]])
    cosines = prototypes @ [0.6, 0.8] / np.linalg.norm(prototypes, axis=1)
    assert predictor.scorer.scores(np.array([[30.0, 40]]))[0] == pytest.approx(cosines)


@pytest.mark.parametrize("classifier", [OrdinalSvm(c=10), Ridge(0.01)], ids=str)
def test_thresholds_follow_levels_of_uneven_width(classifier):
    points = np.random.default_rng(0).uniform(-1, 1, (600, 2)).astype(np.float32)
    levels = np.searchsorted([-0.7, -0.4, 0.6], points @ [1, 0.5])
    predictor = classifier.fit(points[:400], Target.of(levels[:400].tolist()), 0)
    assert predictor.scorer.weights.shape == (2, 1)
    assert (np.diff(predictor.cuts) > 0).all()
    assert np.mean(predictor.predict(points[400:]).values == levels[400:]) > 0.92


def test_bayes_weights_help_an_svm_past_noise():
    texts, labels = invented(500, signal=0.06)
    matrix, target = Terms().fit(rows_of(texts), None)[1], Target.of(labels[:250], "nominal")
    plain, weighted = (
        np.mean(one.fit(matrix[:250], target, 0).predict(matrix[250:]).values == labels[250:])
        for one in (Svm(), BayesSvm())
    )
    assert weighted > plain > 0.5


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_every_classifier_copes_with_two_texts_and_an_empty_one(name):
    known = sparse.csr_array(np.eye(2, dtype=np.float32))
    predictor = CLASSIFIERS[name]().fit(known, Target.of([1, 2]), 0)
    assert 0 <= predictor.predict(sparse.csr_array((1, 2), dtype=np.float32)).confidences[0] <= 1


def test_calibration_finds_the_true_chances():
    random = np.random.default_rng(0)
    scores = random.normal(size=(4000, 1))
    chances = 1 / (1 + np.exp(-scores[:, 0]))
    truth = Target.of((random.random(4000) < chances).astype(int).tolist())
    too_sure = HighestScore(Linear.of(np.array([[8.0]]), 0))
    found = calibrate(too_sure, too_sure.predict(scores), truth).predict(scores)
    assert found.chances[:, 1] == pytest.approx(chances, abs=0.06)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"classifier": "forest"}, "no classifier 'forest'. Choose from: auto, svm"),
        ({"features": "terms,colour"}, "no feature block 'colour'"),
        ({"recipe": "soup"}, "thai-svm"),
        ({"classifier": "knn", "settings": {"c": 1}}, "only: k"),
        ({"classifier": "knn", "settings": {"k": "2.5"}}, "whole number"),
        ({"classifier": "svm", "settings": {"c": "nan"}}, "positive number"),
        ({"settings": {"c": 1}}, "Name a --classifier"),
        ({"ngrams": "two"}, "no range"),
        ({"ngrams": "3-1"}, "shorter first"),
    ],
)
def test_wrong_options(options, message):
    with pytest.raises(UsageError, match=message):
        Options(**options).setup()


def test_a_users_options_overrule_a_recipes():
    setup = Options(recipe="thai-svm", terms=100, classifier="ordinal", features="terms").setup()
    assert (str(setup), setup.scaling) == ("ordinal on words (tf, 100 by mi)", "range")


def test_a_classifier_names_the_labels_that_it_needs():
    with pytest.raises(UsageError, match="ordinal needs ordinal labels"):
        OrdinalSvm().fit(np.eye(2), Target.of(["x", "y"]), 0)
