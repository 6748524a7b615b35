"""A trained model: how to analyse texts, which features to take, and what to make of them."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple, Self

import numpy as np

from readability.analysis import Analysis, Analyzer
from readability.arrays import Array, Bools
from readability.errors import ModelError, UsageError
from readability.features.block import Block, Matrix, require, side_by_side, width_of
from readability.features.rows import Fields, Rows
from readability.features.target import LABEL_KINDS, LabelKind
from readability.language import get_pack
from readability.models import file
from readability.models.predictor import Predictions, Predictor
from readability.models.provenance import OWN, ModelWarning, Probe, fingerprints

__all__ = ["LabelKind", "Model", "Prediction"]


class Prediction(NamedTuple):
    label: Any
    """As spelt in training; a number for continuous labels."""
    confidence: float


@dataclass(frozen=True, eq=False, kw_only=True)
class Model:
    language: str
    tokenizer: str
    dictionary: list[str] = field(default_factory=list)
    blocks: list[Block]
    predictor: Predictor
    label_kind: LabelKind
    labels: list[Any] = field(default_factory=list)
    """As spelt in training, and in order if they have one. Empty for continuous labels."""
    training: dict[str, Any] = field(default_factory=dict)
    """What it was fitted on and how well it did, for people to read."""
    probe: Probe | None = None
    seen: Array | None = None
    """A fingerprint of each training text."""

    def __repr__(self) -> str:
        return f"<Model {self.language}, {self.label_kind}: {self.training.get('setup', '')}>"

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @cached_property
    def analyzer(self) -> Analyzer:
        try:
            analyzer = Analyzer.shared(
                get_pack(self.language), self.tokenizer, tuple(self.dictionary)
            )
        except UsageError as error:
            raise ModelError(
                f"The model needs the language pack {self.language!r} with its tokenizer "
                f"{self.tokenizer!r}. Install that, or train the model again. {error}"
            ) from error
        if change := self.probe and self.probe.change(analyzer):
            warnings.warn(
                f"The {analyzer.pack.name} pack has changed since this model was trained: it "
                f"{change}. Predictions may differ; train the model again to be sure.",
                ModelWarning,
                stacklevel=2,
            )
        return analyzer

    def using(self, analyzer: Analyzer) -> Self:
        """Have the model use this analyzer, whose pack need not be an installed one."""
        self.__dict__["analyzer"] = analyzer
        return self

    def predict(self, texts: Iterable[str], fields: Fields | None = None) -> list[Prediction]:
        """`fields` are further columns by name, for blocks that need more than the text."""
        if isinstance(texts, str):
            raise TypeError("predict takes a list of texts. For one, use predict([text])[0].")
        return self.predict_analysis(Rows.of(self.analyzer, list(texts), fields))

    def predict_analysis(self, analysis: Analysis) -> list[Prediction]:
        """For texts that `self.analyzer` has analysed."""
        found = self.apply(analysis)
        values = found.values.tolist()
        labels = map(self.labels.__getitem__, values) if self.labels else values
        return list(map(Prediction, labels, found.confidences.tolist()))

    @property
    def needs_item(self) -> bool:
        """Whether a text alone is too little for a prediction."""
        return False

    def apply(self, analysis: Analysis) -> Predictions:
        return self.predictor.predict(self.features(analysis))

    def features(self, analysis: Analysis) -> Matrix:
        rows = analysis if isinstance(analysis, Rows) else Rows.around(analysis, self.analyzer)
        return side_by_side([block.transform(rows) for block in self.blocks])

    def was_trained_on(self, texts: Sequence[str]) -> Bools:
        return np.isin(fingerprints(texts), [] if self.seen is None else self.seen)

    def save(self, path: str | PathLike[str]) -> None:
        if self.tokenizer == OWN:
            raise ModelError(
                "A model file holds no code, so it can't hold a tokenizer given as a function. "
                "Register the tokenizer in a language pack, and train with its name."
            )
        file.save(self, path)

    def check(self) -> None:
        """Raise ValueError unless the blocks, the predictor and the labels fit together."""
        require(self.blocks, self.label_kind in LABEL_KINDS)
        require(self.seen is None or self.seen.ndim == 1)
        require(all(isinstance(label, str | int | float) for label in self.labels))
        found = self.predictor.predict(np.zeros((1, sum(map(width_of, self.blocks))), np.float32))
        columns = 0 if found.chances is None else found.chances.shape[1]
        require(columns == len(self.labels), (self.label_kind == "continuous") == (columns == 0))
        require(found.chances is None or abs(found.chances.sum() - 1) < 1e-3)
        require(found.values.shape == (1,), 0 <= found.confidences[0] <= 1 + 1e-6)
