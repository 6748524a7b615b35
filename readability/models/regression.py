"""What `auto` fits to ordered labels: ridge regression, with a weight for each kind of block.

Beside the terms and the dense features it has a smooth curve through the dense ones (an RBF
kernel), since a score rises with length, say, only up to a point. Settings are tried on tables of
dot products between texts, which are made once and only added up for each.
"""

from dataclasses import dataclass, replace

import numpy as np

from readability.arrays import Array, Floats, Ints, bounds_of
from readability.features.block import Matrix, dense, is_dense, require, side_by_side
from readability.features.terms import Terms
from readability.models.agreement import root_mean_square
from readability.models.fitting import Fitter, Fold
from readability.models.linear import Linear, cut
from readability.models.matrices import Examples
from readability.models.predictor import Predictions, Scorer
from readability.models.ridge import Ridge, fit_cuts, on_scale
from readability.models.settings import solve
from readability.models.setup import Setup
from readability.models.svm import RbfScores, rbf_kernel, total_variance
from readability.models.trials import Fitted, Trial, Trials

MOST_TUNING_ROWS = 2500
LANDMARKS = 100
"""The curve is a sum of bumps around this many training texts (the Nyström method)."""
CURVE_SHARE = 4.0
"""The curve's weight beside the dense features' straight line."""
STEP = 3.0


@dataclass(frozen=True)
class Mix:
    alpha: float = 1.5
    dense: float = 0.1
    """The weight of each dense block's dot products; that of a block of terms is 1."""


@dataclass(frozen=True, eq=False)
class WithCurve:
    straight: Linear
    columns: Ints
    curve: Scorer
    """Of just those columns."""

    def __post_init__(self) -> None:
        require(self.columns.min() >= 0, self.columns.max() < len(self.straight.weights))

    def scores(self, features: Matrix) -> Floats:
        return self.straight.scores(features) + self.curve.scores(dense(features[:, self.columns]))


class _Design:
    """One training set's matrices, and the curve's features."""

    def __init__(self, fitter: Fitter, setup: Setup) -> None:
        fitted = [fitter.block(one, setup.scaling or "standard", 1) for one in setup.all_features]
        self.blocks = [block for block, _ in fitted]
        self.matrices = [matrix for _, matrix in fitted]
        self.bumps: RbfScores | None = None
        if parts := list(filter(is_dense, self.matrices)):
            measures = np.hstack(parts)
            chosen = np.random.default_rng(fitter.seed).permutation(len(measures))[:LANDMARKS]
            landmarks = Examples.of(measures[chosen])
            gamma = 0.5 / (total_variance(measures) or 1)
            between = np.concatenate(list(rbf_kernel(landmarks, measures[chosen], gamma)))
            sizes, axes = np.linalg.eigh(between.astype(float))
            whitening = (CURVE_SHARE / np.maximum(sizes, 1e-2)) ** 0.5 * axes
            self.bumps = RbfScores(landmarks, gamma, Linear.of(whitening.T, 0))

    def measures(self, matrices: list[Matrix]) -> Array:
        """The dense blocks, and then the curve's features."""
        if self.bumps is None:
            return np.zeros((matrices[0].shape[0], 0), np.float32)
        parts = np.hstack(list(filter(is_dense, matrices)))
        return np.hstack([parts, self.bumps.scores(parts)], dtype=np.float32)

    def fit(self, mix: Mix, values: Array) -> Scorer:
        terms = [matrix for matrix in self.matrices if not is_dense(matrix)]
        if self.bumps is None:
            return Ridge(mix.alpha).regress(side_by_side(terms), values)
        measures = self.measures(self.matrices) * np.float32(mix.dense**0.5)
        found = Ridge(mix.alpha).regress(side_by_side([*terms, measures]), values)
        widths = [matrix.shape[1] for matrix in self.matrices]
        in_dense = np.repeat(list(map(is_dense, self.matrices)), widths)
        bounds = bounds_of([np.sum(~in_dense), np.sum(in_dense)])[1:]
        for_terms, for_dense, for_curve = np.split(found.weights, bounds)
        weights = np.zeros((len(in_dense), 1), np.float32)
        weights[~in_dense], weights[in_dense] = for_terms, for_dense * mix.dense**0.5
        heights = self.bumps.linear.weights @ for_curve * mix.dense**0.5
        curve = replace(self.bumps, linear=Linear.of(heights.T, 0))
        return WithCurve(Linear(weights, found.offsets), np.flatnonzero(in_dense), curve)


def _products(rows: Matrix, others: Matrix) -> Floats:
    return np.concatenate([products for _, products in Examples.of(others).products(rows)])


class _Kernels:
    """A fold's training texts and then its test texts, each by the training texts."""

    def __init__(self, fold: Fold, setup: Setup, shared: Floats, values: Array) -> None:
        design = _Design(fold.fitter, setup) if setup.all_features else None
        self.values = values[fold.train].astype(float)
        self.terms = shared[np.concatenate([fold.train, fold.test])].take(fold.train, axis=1)
        self.measures = np.zeros((len(self.terms), 0), np.float32)
        if design is None:
            return
        tested = [fold.test_features([block]) for block in design.blocks]
        self.measures = np.vstack([design.measures(design.matrices), design.measures(tested)])
        self.measures -= self.measures[: len(self.values)].mean(axis=0)
        for known, new in zip(design.matrices, tested, strict=True):
            if not is_dense(known):
                self.terms += np.vstack([_products(known, known), _products(new, known)])

    def predict(self, mix: Mix) -> Floats:
        from sklearn.kernel_ridge import KernelRidge

        count, mean = len(self.values), self.values.mean()
        kernel = (self.measures * np.float32(mix.dense)) @ self.measures[:count].T
        kernel += self.terms
        kernel += 1  # for the intercept
        ridge = KernelRidge(alpha=mix.alpha, kernel="precomputed")
        solve(ridge, kernel[:count], (self.values - mean).astype(np.float32))
        scores: Floats = kernel[count:] @ ridge.dual_coef_ + mean
        return scores


def _search(trials: Trials, setup: Setup) -> tuple[Mix, Floats]:
    """The best settings, a step at a time from the usual ones, and their held-out scores."""
    # Unselected terms never look at a label, so one table serves all folds.
    blind = [one for one in setup.all_features if isinstance(one, Terms) and not one.select]
    shared: Floats = np.zeros((len(trials.fitter.rows),) * 2, np.float32)
    for feature in blind:
        matrix = trials.fitter.block(feature, setup.scaling or "standard", 1)[1]
        shared += _products(matrix, matrix)
    rest = replace(setup, features=tuple(f for f in setup.all_features if f not in blind), extra=())
    kernels = [_Kernels(fold, rest, shared, trials.fitter.target.values) for fold in trials.folds]
    scores: dict[Mix, Floats] = {}

    def error(mix: Mix) -> float:
        if mix not in scores:
            scores[mix] = np.concatenate([fold.predict(mix) for fold in kernels])
        return root_mean_square(scores[mix] - trials.truth.values)

    best = Mix()
    steps = {"dense": STEP**2, "alpha": STEP} if kernels[0].measures.size else {"alpha": STEP}
    for name, step in steps.items():
        for factor in (step, 1 / step):
            start = best
            for _ in range(2):
                moved = replace(best, **{name: getattr(best, name) * factor})
                if error(moved) >= 0.998 * error(best):
                    break
                best = moved
            if best != start:
                break
    return best, scores[best]


def fit_tuned(trials: Trials, setup: Setup) -> Fitted:
    fitter, target = trials.fitter, trials.fitter.target
    fitter.check_features(setup)
    design = _Design(fitter, setup)
    if not trials.folds:
        scorer = design.fit(Mix(), target.values)
        scores = scorer.scores(side_by_side(design.matrices))[:, 0]
        return Fitted(
            design.blocks, on_scale(scorer, scores, target.values, target), _name(setup, Mix())
        )
    if len(target) <= MOST_TUNING_ROWS:
        mix, unseen = _search(trials, setup)
    else:
        mix, unseen = _search_sample(trials, setup)
    truth = trials.truth
    found = Predictions(unseen, np.zeros(len(unseen)))
    if target.labels:
        found = cut(unseen, *fit_cuts(unseen, truth.values, target))
    trial = Trial(_name(setup, mix), found, truth)
    predictor = on_scale(design.fit(mix, target.values), unseen, truth.values, target)
    return Fitted(design.blocks, predictor, trial.name, trial, (trial,))


def _search_sample(trials: Trials, setup: Setup) -> tuple[Mix, Floats]:
    """Tables of dot products grow with the square of the rows, so a large corpus lends a part."""
    fitter = trials.fitter
    part = np.random.default_rng(fitter.seed).permutation(len(fitter.rows))[:MOST_TUNING_ROWS]
    mix = Mix()
    if np.ptp(fitter.target.values[part]):
        sample = Trials(Fitter(fitter.rows.take(part), fitter.target.take(part), fitter.seed))
        mix = _search(sample, setup)[0] if sample.folds else mix
    unseen = []
    for fold in trials.folds:
        design = _Design(fold.fitter, setup)
        scorer = design.fit(mix, fitter.target.values[fold.train])
        unseen.append(scorer.scores(fold.test_features(design.blocks))[:, 0])
    return mix, np.concatenate(unseen)


def _name(setup: Setup, mix: Mix) -> str:
    features = " + ".join(map(str, setup.all_features))
    has_dense = not all(isinstance(one, Terms) for one in setup.all_features)
    settings = f"alpha={mix.alpha:.2g}" + f", dense={mix.dense:.2g}" * has_dense
    return f"ridge ({settings}) on {features}"
