"""Trying set-ups on texts held out from the training rows."""

from dataclasses import dataclass

import numpy as np

from readability.features.block import Block
from readability.features.folds import Split, inner_folds
from readability.features.target import Target
from readability.models.agreement import quadratic_kappa, root_mean_square
from readability.models.fitting import Fitter, Fold, joined
from readability.models.predictor import Predictions, Predictor
from readability.models.setup import Setup

FOLDS = 5
ENOUGH_HELD_OUT = 2000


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
    def merit(self) -> float:
        """Higher is better."""
        name, value = self.measure
        return -value if name == "rmse" else value


@dataclass(frozen=True)
class Fitted:
    blocks: list[Block]
    predictor: Predictor
    description: str
    chosen: Trial | None = None
    """How this set-up did on held-out training texts, if it was tried on any."""
    trials: tuple[Trial, ...] = ()
    """All that `auto` chose among."""


def trial_splits(target: Target, seed: int) -> list[Split]:
    """As many of five folds as it takes to hold out enough texts. None for a handful of texts."""
    splits, held_out = [], 0
    for train, test in inner_folds(target, FOLDS, seed):
        if held_out < ENOUGH_HELD_OUT and len(np.unique(target.values[train])) > 1:
            splits.append((train, test))
            held_out += len(test)
    return splits


def try_setups(fitter: Fitter, setups: list[Setup]) -> list[Trial]:
    splits = trial_splits(fitter.target, fitter.seed)
    if not splits:
        return []
    parts: list[list[Predictions]] = [[] for _ in setups]
    for split in splits:
        fold = Fold(fitter.rows, fitter.target, *split, fitter.seed)
        for found, setup in zip(parts, setups, strict=True):
            found.append(fold.apply(*fold.fitter.fit(setup)))
    truth = fitter.target.take(np.concatenate([test for _, test in splits]))
    pairs = zip(setups, parts, strict=True)
    return [Trial(str(setup), joined(found), truth) for setup, found in pairs]
