import pickle

import numpy as np
import pytest
from samples import LEVELS, TOPICS, invented, read
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

import readability
from readability import TextClassifier, TextFeatures, TextRegressor


def test_classifier_on_raw_strings(tmp_path):
    texts, labels = read(LEVELS)
    fitted = TextClassifier().fit(np.array(texts[::2]), labels[::2])
    assert is_classifier(fitted)
    assert fitted.classes_.tolist() == ["easy", "hard", "medium"]
    assert fitted.model_.labels == ["easy", "medium", "hard"]
    assert fitted.score(texts[1::2], labels[1::2]) > 0.85
    assert fitted.predict_proba(texts[-1:]).argmax() == 1
    fitted.save(tmp_path / "m")
    found = [one.label for one in readability.load(tmp_path / "m").predict(texts)]
    assert found == pickle.loads(pickle.dumps(fitted)).predict(texts).tolist()


def test_grid_search_and_clone():
    texts, labels = read(TOPICS)
    estimator = TextClassifier(classifier="knn", settings={"k": 3})
    assert clone(estimator).get_params() == estimator.get_params()
    search = GridSearchCV(estimator, {"terms": [1, 200]}, cv=3, error_score="raise")
    assert search.fit(texts, labels).best_params_ == {"terms": 200}
    assert search.best_estimator_.model_.language == "es"


def test_features_in_a_pipeline():
    texts, labels = read(LEVELS)
    features = TextFeatures(features="shallow,terms", terms=20, scaling="standard")
    pipeline = make_pipeline(features, LogisticRegression())
    assert cross_val_score(pipeline, texts, labels, cv=3, error_score="raise").mean() > 0.85
    names = features.fit(texts, labels).get_feature_names_out()
    assert features.transform(texts[:2]).shape == (2, len(names))
    assert names[0] == "word_length"


def test_regressor():
    texts, labels = invented(120)
    regressor = TextRegressor(lang="en", classifier="svm")
    assert is_regressor(regressor)
    assert regressor.fit(texts[:90], labels[:90]).score(texts[90:], labels[90:]) > 0.5


def test_misuse():
    with pytest.raises(NotFittedError):
        TextClassifier().predict(["a"])
    with pytest.raises(TypeError, match="list of texts"):
        TextClassifier(lang="en").fit("one text", [1])
    with pytest.raises(ValueError, match="inconsistent numbers"):
        TextClassifier(lang="en").fit(["a", "b", "c"], [1, 2])
