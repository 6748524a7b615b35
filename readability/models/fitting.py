"""Fitting set-ups on one set of training rows, sharing the blocks that they have in common."""

from dataclasses import replace
from functools import cached_property
from itertools import chain, repeat

import numpy as np

from readability.arrays import Ints
from readability.errors import InputError
from readability.features.block import Block, Feature, Matrix, side_by_side
from readability.features.rows import Rows
from readability.features.scaling import scale
from readability.features.target import Target
from readability.models.predictor import Predictions, Predictor
from readability.models.setup import Setup


class Fitter:
    """Holds every matrix that it has made, so keep one only while its rows are worked on."""

    def __init__(self, rows: Rows, target: Target, seed: int = 0) -> None:
        target.check_learnable()
        if not any(rows.pack.is_word(chunk) for text in rows.texts for chunk in text.split()):
            raise InputError("The training texts have no words. Check the column of texts.")
        self.rows, self.seed = rows, seed
        self.target, self.label_places = target.compact()
        self._raw: dict[Feature, tuple[Block, Matrix]] = {}
        self._scaled: dict[tuple[Feature, str, float], tuple[Block, Matrix]] = {}

    def _unscaled(self, feature: Feature) -> tuple[Block, Matrix]:
        if feature not in self._raw:
            self._raw[feature] = feature.fit(self.rows, self.target)
        return self._raw[feature]

    def check_features(self, setup: Setup) -> None:
        if not any(self._unscaled(feature)[1].shape[1] for feature in setup.all_features):
            features = " or ".join(map(str, setup.all_features))
            raise InputError(f"The training texts have no {features}. Choose other features.")

    def block(self, feature: Feature, scaling: str, weight: float) -> tuple[Block, Matrix]:
        key = (feature, scaling, weight)
        if key not in self._scaled:
            self._scaled[key] = scale(*self._unscaled(feature), scaling, weight)
        return self._scaled[key]

    def features(self, setup: Setup) -> tuple[list[Block], Matrix]:
        scaling: str = setup.scaling or getattr(setup.classifier, "scaling", "standard")
        weighted = zip(setup.all_features, chain(setup.weights, repeat(1)), strict=False)
        fitted = [self.block(feature, scaling, weight) for feature, weight in weighted]
        self.check_features(setup)
        return [block for block, _ in fitted], side_by_side([matrix for _, matrix in fitted])

    def fit(self, setup: Setup) -> tuple[list[Block], Predictor]:
        """For a set-up that names its classifier; `training.fit` takes any."""
        assert setup.classifier is not None
        blocks, matrix = self.features(setup)
        return blocks, setup.classifier.fit(matrix, self.target, self.seed)


class Fold:
    """Training rows and test rows. Set-ups tried on one Fold share its features."""

    def __init__(self, rows: Rows, target: Target, train: Ints, test: Ints, seed: int = 0) -> None:
        self.fitter = Fitter(rows.take(train), target.take(train), seed)
        self.train, self.test = train, test
        self._rows, self._labels = rows, len(target.labels)
        self._matrices: dict[Block, Matrix] = {}

    @cached_property
    def test_rows(self) -> Rows:
        return self._rows.take(self.test)

    def test_features(self, blocks: list[Block]) -> Matrix:
        for block in blocks:
            if block not in self._matrices:
                self._matrices[block] = block.transform(self.test_rows)
        return side_by_side([self._matrices[block] for block in blocks])

    def apply(self, blocks: list[Block], predictor: Predictor) -> Predictions:
        return self.recoded(predictor.predict(self.test_features(blocks)))

    def recoded(self, found: Predictions) -> Predictions:
        """In terms of the whole corpus's labels, some of which the training rows may lack."""
        if not self._labels:
            return found
        places = self.fitter.label_places
        chances = None
        if found.chances is not None:
            chances = np.zeros((len(self.test), self._labels))
            chances[:, places] = found.chances
        return replace(found, values=places[found.values], chances=chances)


def joined(parts: list[Predictions]) -> Predictions:
    chances = [part.chances for part in parts if part.chances is not None]
    return Predictions(
        np.concatenate([part.values for part in parts]),
        np.concatenate([part.confidences for part in parts]),
        np.concatenate(chances) if len(chances) == len(parts) else None,
    )
