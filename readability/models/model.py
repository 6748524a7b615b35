"""A trained model: how to analyse texts, which features to take, and what to make of them."""

from dataclasses import dataclass, field
from typing import Any, Literal

from readability.features.block import Block
from readability.models.predictor import Predictor

LabelKind = Literal["nominal", "ordinal", "continuous"]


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
