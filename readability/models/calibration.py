"""Making a confidence mean what it says, from predictions for held-out texts."""

from dataclasses import dataclass, replace

import numpy as np

from readability.arrays import Floats
from readability.features.block import Matrix, require
from readability.features.target import Target
from readability.models.linear import Estimate, share_near
from readability.models.predictor import Predictions, Predictor, softmax

POWERS = np.geomspace(1 / 64, 8, 46)
SMALLEST_CHANCE = 1e-30


@dataclass(frozen=True, eq=False)
class Calibrated:
    """The same labels, with chances made sharper or flatter (temperature scaling)."""

    predictor: Predictor
    power: float
    doubt: float
    """This share of the chance is spread evenly, since no few texts can prove a certainty."""

    def __post_init__(self) -> None:
        require(self.power > 0, 0 <= self.doubt <= 1)

    def predict(self, features: Matrix) -> Predictions:
        raw = self.predictor.predict(features)
        if raw.chances is None:
            return raw
        return Predictions.of(_tempered(raw.chances, self.power, self.doubt), raw.values)


def _tempered(chances: Floats, power: float, doubt: float) -> Floats:
    sharpened = softmax(power * np.log(np.maximum(chances, SMALLEST_CHANCE)))
    tempered: Floats = (1 - doubt) * sharpened + doubt / chances.shape[1]
    return tempered


def doubted(predictor: Predictor) -> Predictor:
    """For one trained on so few texts that none could be held out."""
    if isinstance(predictor, Estimate):
        return replace(predictor, confidence=0.5)
    return Calibrated(predictor, 1.0, 0.5)


def calibrate(predictor: Predictor, unseen: Predictions, truth: Target) -> Predictor:
    if isinstance(predictor, Estimate):
        return replace(predictor, confidence=share_near(unseen.values, truth.values))
    chances, is_right = unseen.chances, unseen.values == truth.values
    if chances is None:
        return predictor
    chances = np.asfortranarray(chances)  # Sums across a few labels are far faster this way round.

    def brier_score(setting: tuple[float, float]) -> float:
        confidences = Predictions.of(_tempered(chances, *setting), unseen.values).confidences
        return float(np.mean((confidences - is_right) ** 2))

    least_doubt = 2 / (len(truth) + 2)
    doubts = [least_doubt + (1 - least_doubt) * more for more in (0, 0.1, 0.3, 0.6)]
    settings = [(float(power), doubt) for doubt in doubts for power in POWERS]
    return Calibrated(predictor, *min(settings, key=brier_score))
