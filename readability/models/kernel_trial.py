"""Fitting kernel ridge together with its figures for held-out texts."""

import numpy as np

from readability.features.block import Feature
from readability.features.overlap import Overlap
from readability.features.spelling import AfterCorrection
from readability.features.table import learns
from readability.features.terms import Terms
from readability.models.fitting import Fitter
from readability.models.kernel import KernelRidge, decide, score_targets
from readability.models.setup import Setup
from readability.models.trials import Fitted, Trial, Trials


def fit_tried(ridge: KernelRidge, fitter: Fitter, setup: Setup) -> Fitted:
    """By folds if a block has seen the labels, as no text could then be left out of it."""
    blocks, matrix = fitter.features(setup)
    target = truth = fitter.target
    values, trials = score_targets(target), Trials(fitter)
    scorer, unseen = ridge.regress(matrix, values)
    if (target.groups is not None or not all(map(_is_blind, setup.all_features))) and trials.folds:
        parts = []
        for fold in trials.folds:
            own, known = fold.fitter.features(setup)
            parts.append(
                ridge.regress(known, values[fold.train])[0].scores(fold.test_features(own))
            )
        unseen, truth = np.concatenate(parts), trials.truth
    predictor, found = decide(scorer, unseen, truth, target)
    return Fitted(blocks, predictor, str(setup), Trial(str(setup), found, truth))


def _is_blind(feature: Feature) -> bool:
    feature = feature.feature if isinstance(feature, AfterCorrection) else feature
    return (
        not feature.select
        if isinstance(feature, Terms)
        else isinstance(feature, Overlap) or not learns(feature)
    )
