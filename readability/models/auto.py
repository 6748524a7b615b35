"""Choosing features and a classifier by how they do on held-out training texts."""

from dataclasses import dataclass, replace

import numpy as np

from readability.features.block import Feature
from readability.features.shallow import Length, Shallow
from readability.features.terms import Terms
from readability.models import regression
from readability.models.bayes import ComplementBayes
from readability.models.fitting import Fitter
from readability.models.setup import Setup
from readability.models.svm import BayesSvm, RbfSvm, Svm
from readability.models.trials import Fitted, Trial, Trials

COSTS = (1.5, 0.4, 6.0)
"""An SVM's C for rows of length 1. Here as everywhere, the first of equals wins."""
CLEAR_LEAD = 0.1
"""The lead in accuracy that shows numbered labels to be mere codes, whatever kappa says."""


@dataclass(frozen=True)
class _Budget:
    """Which blocks a corpus is small enough for, judged by size so that every run agrees."""

    pairs: bool
    characters: bool
    measures: bool

    @classmethod
    def of(cls, fitter: Fitter) -> "_Budget":
        size = sum(map(len, fitter.rows.texts))
        fits = len(fitter.target.labels) if fitter.target.kind == "nominal" else 1
        work = size * max(fits, 20)
        return cls(work <= 1.2e9, work <= 3e8, size <= (3e6 if fits > 1 else 6e7))


def choose(fitter: Fitter, setup: Setup) -> Fitted:
    trials, budget = Trials(fitter), _Budget.of(fitter)
    if fitter.target.kind == "nominal":
        return _for_classes(trials, setup, budget)
    return _for_scale(trials, setup, budget)


def _characters(fitter: Fitter, weighting: str = "tfidf") -> Terms:
    # Where spaces don't part words, each character carries more.
    ngrams = (2, 5) if fitter.rows.pack.spaced else (1, 4)
    return Terms(unit="character", ngrams=ngrams, min_texts=2, weighting=weighting)


def _for_classes(trials: Trials, setup: Setup, budget: _Budget) -> Fitted:
    def with_svm(blocks: dict[Feature, float], cost: float) -> Setup:
        squared_length = sum(weight**2 for weight in blocks.values()) + len(setup.extra)
        svm = BayesSvm(float(f"{cost / squared_length:.2g}"))
        return replace(setup, features=(*blocks,), weights=(*blocks.values(),), classifier=svm)

    words: dict[Feature, float] = dict.fromkeys(setup.features, 1.0)
    words = words or {Terms(min_texts=1 if budget.pairs else 2): 1.0}
    cost = max(COSTS, key=lambda cost: trials.merit(with_svm(words, cost)))
    candidates = [with_svm(words, cost)]
    if not setup.features:
        richer = dict(words)
        if budget.pairs:
            richer[Terms(ngrams=(2, 2), min_texts=2)] = 0.7
        if budget.characters:
            richer[_characters(trials.fitter)] = 1.0
        candidates.insert(0, with_svm(richer, cost))
        if budget.measures:
            candidates.append(with_svm({**richer, Shallow(): 0.3, Length(): 0.3}, cost))
    if any(isinstance(feature, Terms) for feature in words):
        candidates.append(replace(candidates[0], classifier=ComplementBayes()))
    elif len(trials.fitter.rows) <= regression.MOST_TUNING_ROWS:
        candidates.append(replace(candidates[0], classifier=RbfSvm(1.0)))
    return trials.fit(max(candidates, key=trials.merit))


def _for_scale(trials: Trials, setup: Setup, budget: _Budget) -> Fitted:
    fitter = trials.fitter
    features: list[Feature] = list(setup.features)
    words = Terms(ngrams=(1, 2 if budget.pairs else 1), min_texts=2, whole_words=budget.measures)
    if not features:
        features += [words, *[_characters(fitter, "binary")] * budget.characters]
        features += [Shallow(), Length()] if budget.measures else []
    ridge = regression.fit_tuned(trials, replace(setup, features=tuple(features)))
    if ridge.chosen is None or len(fitter.target.labels) < 3:
        return ridge
    # Numbers may be codes for topics, and levels need not lie along one line.
    svm = replace(setup, features=setup.features or (words,), classifier=Svm(COSTS[0]))
    rival = trials.run(svm)
    assert rival is not None
    tried = (ridge.chosen, rival)
    leads_in_kappa = rival.measure[1] > ridge.chosen.measure[1]
    lead = _accuracy(rival) - _accuracy(ridge.chosen)
    if lead < (0 if leads_in_kappa else CLEAR_LEAD):
        return replace(ridge, trials=tried)
    best = _for_classes(trials, setup, budget)
    return replace(best, trials=(ridge.chosen, *best.trials))


def _accuracy(trial: Trial) -> float:
    return float(np.mean(trial.predictions.values == trial.truth.values))
