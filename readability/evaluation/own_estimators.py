"""A researcher's own scikit-learn estimators, as classifiers of the benchmark."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from readability.arrays import Array
from readability.errors import UsageError
from readability.features.block import Matrix, dense
from readability.features.target import Target, label_key
from readability.models.predictor import Predictions


@dataclass(frozen=True, eq=False)
class OwnEstimator:
    """Implements `Classifier`. One that `takes_text` is given strings in place of a matrix."""

    name: str
    estimator: Any
    takes_text: bool

    def __str__(self) -> str:
        return self.name

    def fit(self, features: Matrix, target: Target, seed: int) -> "_Fitted":
        from sklearn.base import clone, is_regressor
        from sklearn.utils import get_tags

        estimator = clone(self.estimator)
        unseeded = [
            name
            for name, value in estimator.get_params().items()
            if name.endswith("random_state") and value is None
        ]
        estimator.set_params(**dict.fromkeys(unseeded, seed))
        if not target.labels:
            answers = target.values
        elif not is_regressor(estimator):
            # To scikit-learn, a class cannot be 1.5.
            are_whole = all(isinstance(label, int) for label in target.labels)
            answers = np.array(target.labels, int if are_whole else str)[target.values]
        elif target.kind == "ordinal":
            answers = target.scale[target.values]
        else:
            raise UsageError(f"{self.name} is a regressor, and these labels have no order.")
        # Pipelines and searches don't always pass on what their parts accept.
        is_plain = not any("__" in name for name in estimator.get_params())
        needs_dense = is_plain and not (self.takes_text or get_tags(estimator).input_tags.sparse)
        estimator.fit(dense(features) if needs_dense else features, answers)
        return _Fitted(estimator, target, needs_dense, is_regressor(estimator))


@dataclass(frozen=True)
class _Fitted:
    estimator: Any
    target: Target
    needs_dense: bool
    gives_numbers: bool

    def predict(self, features: Matrix) -> Predictions:
        found = np.ravel(self.estimator.predict(dense(features) if self.needs_dense else features))
        return Predictions(self._coded(found), np.full(len(found), np.nan))

    def _coded(self, found: Array) -> Array:
        labels = self.target.labels
        if labels and not self.gives_numbers:
            places = {label_key(label): place for place, label in enumerate(labels)}
            return np.array([places[label_key(label)] for label in found.tolist()])
        numbers = np.asarray_chkfinite(found, float)
        return np.abs(numbers[:, None] - self.target.scale).argmin(axis=1) if labels else numbers


def own_estimators(
    on_features: Mapping[str, Any], pipelines: Mapping[str, Any]
) -> list[OwnEstimator]:
    for name, estimator in (*on_features.items(), *pipelines.items()):
        is_estimator = all(hasattr(estimator, method) for method in ("fit", "get_params"))
        if isinstance(estimator, type) or not is_estimator:
            raise UsageError(f"{name} is no scikit-learn estimator, such as LinearSVC().")
    return [
        *(OwnEstimator(name, one, _reads_text(one)) for name, one in on_features.items()),
        *(OwnEstimator(name, one, True) for name, one in pipelines.items()),
    ]


def _reads_text(estimator: Any) -> bool:
    """Whether it, or a part of it, says that it takes strings and no matrix."""
    from sklearn.utils import get_tags

    parts = [estimator, *estimator.get_params().values()]
    tagged = [one for one in parts if hasattr(type(one), "__sklearn_tags__")]
    return any(
        tags.string and not tags.two_d_array
        for tags in (get_tags(one).input_tags for one in tagged)
    )
