"""Trying set-ups on texts held out from the training rows."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from readability.errors import InputError
from readability.features.block import Block
from readability.features.folds import inner_folds
from readability.features.target import Target
from readability.models.agreement import quadratic_kappa, root_mean_square
from readability.models.fitting import Fitter, Fold, joined
from readability.models.predictor import Predictions, Predictor
from readability.models.setup import Setup

FOLDS = 5
ENOUGH_HELD_OUT = 3000
MOST_TRIAL_ROWS = 30_000
NEAR_MISS = 0.15
"""A margin this small beside the typical one could as well have gone the other way."""


@dataclass(frozen=True)
class Trial:
    name: str
    predictions: Predictions
    truth: Target

    @property
    def measure(self) -> tuple[str, float]:
        truth, found = self.truth.values, self.predictions.values
        if self.truth.kind == "continuous":
            return "rmse", root_mean_square(truth - found)
        if self.truth.kind == "ordinal":
            return "quadratic_kappa", quadratic_kappa(truth, found)
        return "accuracy", float(np.mean(truth == found))

    @property
    def smooth_accuracy(self) -> float:
        """Narrow hits and misses count about a half, so luck decides less between set-ups."""
        assert self.predictions.chances is not None
        scores = np.log(np.maximum(self.predictions.chances, 1e-300))
        true = (np.arange(len(scores)), self.truth.values)
        own = scores[true]
        scores[true] = -np.inf
        margins = own - scores.max(axis=1)
        width = NEAR_MISS * np.median(np.abs(margins)) or 1
        return float(np.mean(1 + np.tanh(margins / width)) / 2)


@dataclass(frozen=True)
class Fitted:
    blocks: list[Block]
    predictor: Predictor
    description: str
    chosen: Trial | None = None
    """How this set-up did on held-out training texts, if it was tried on any."""
    trials: tuple[Trial, ...] = ()
    """All that were tried."""


class Trials:
    """Every set-up is tried on the same folds, and shares their features with the others."""

    def __init__(self, fitter: Fitter) -> None:
        self.fitter = fitter
        self._done: list[tuple[Setup, Trial]] = []

    @cached_property
    def folds(self) -> list[Fold]:
        """As many of five as it takes to hold out enough texts. None for a handful of texts."""
        fitter = self.fitter
        folds: list[Fold] = []
        for train, test in inner_folds(fitter.target, FOLDS, fitter.seed):
            step = -(-len(train) // MOST_TRIAL_ROWS) or 1
            if sum(len(fold.test) for fold in folds) < ENOUGH_HELD_OUT:
                with suppress(InputError):  # What is left may have one label, or no word.
                    split = (train[::step], test[::step])
                    folds.append(Fold(fitter.rows, fitter.target, *split, fitter.seed))
        return folds

    @cached_property
    def truth(self) -> Target:
        return self.fitter.target.take(np.concatenate([fold.test for fold in self.folds]))

    def run(self, setup: Setup) -> Trial | None:
        known = next((trial for tried, trial in self._done if tried == setup), None)
        if known is None and self.folds:
            found = [fold.apply(*fold.fitter.fit(setup)) for fold in self.folds]
            known = Trial(str(setup), joined(found), self.truth)
            self._done.append((setup, known))
        return known

    def merit(self, setup: Setup) -> float:
        trial = self.run(setup)
        return trial.smooth_accuracy if trial else 0

    def fit(self, setup: Setup) -> Fitted:
        """On all the training rows. The folds are let go first, to make room."""
        chosen = self.run(setup)
        self.__dict__.pop("folds", None)
        tried = tuple(trial for _, trial in self._done)
        return Fitted(*self.fitter.fit(setup), str(setup), chosen, tried)
