"""A fitted network in NumPy, and its integrated gradients. Logistic regression has one layer."""

from dataclasses import dataclass

import numpy as np

from readability.arrays import Floats
from readability.features.block import finite, require

PATH_STEPS = 256


def sigmoid(scores: Floats) -> Floats:
    chances: Floats = np.exp(-np.logaddexp(0, -scores))
    return chances


@dataclass(frozen=True, eq=False)
class Network:
    """ReLU between the layers, and a sigmoid after the last."""

    weights: list[Floats]
    biases: list[Floats]

    def __post_init__(self) -> None:
        widths = [len(self.weights[0]), *map(len, self.biases)]
        shapes = [(widths[at], widths[at + 1]) for at in range(len(self.biases))]
        require([layer.shape for layer in self.weights] == shapes, widths[-1] == 1)
        require(finite(*self.weights, *self.biases), *(bias.ndim == 1 for bias in self.biases))

    def _layers(self, weighted_inputs: Floats) -> list[Floats]:
        """Each layer's values before its activation."""
        layers: list[Floats] = [weighted_inputs + self.biases[0]]
        for weights, biases in zip(self.weights[1:], self.biases[1:], strict=True):
            layers.append(np.maximum(layers[-1], 0) @ weights + biases)
        return layers

    def chances(self, inputs: Floats, damping: Floats) -> Floats:
        """`damping` multiplies each row's log odds."""
        return sigmoid(self._layers(inputs @ self.weights[0])[-1][:, 0] * damping)

    def integrated_gradients(self, inputs: Floats, damping: Floats) -> Floats:
        """Each input's part in the change of the chance from all zeros, by the midpoint rule."""
        weighted = inputs @ self.weights[0]
        total = np.zeros_like(weighted)
        for share in (np.arange(PATH_STEPS) + 0.5) / PATH_STEPS:
            *hidden, last = self._layers(share * weighted)
            chances = sigmoid(last * damping[:, None])
            gradients = chances * (1 - chances) * damping[:, None]
            for weights, layer in zip(self.weights[:0:-1], hidden[::-1], strict=True):
                gradients = (gradients @ weights.T) * (layer > 0)
            total += gradients
        parts: Floats = inputs * (total / PATH_STEPS @ self.weights[0].T)
        return parts
