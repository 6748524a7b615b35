"""Sentence embeddings from the pack's model. They need the `neural` extra."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from readability.arrays import Floats, bounds_of, ratio, segment_sums
from readability.errors import ModelError, UsageError
from readability.features.block import require
from readability.features.rows import Rows
from readability.features.target import Target

MOST_DIMENSIONS = 65_536
# Each call sets the tokenizer's truncation, which another thread would be using.
_IN_USE = threading.Lock()


@dataclass(frozen=True)
class Embeddings:
    learns = False

    def __str__(self) -> str:
        return "embeddings"

    def fit(self, rows: Rows, target: Target | None) -> tuple["TextVectors", Floats]:
        vectors = _vectors(rows)
        return TextVectors(rows.pack.embedding_model, vectors.shape[1]), vectors


@dataclass(frozen=True, eq=False)
class TextVectors:
    model: str
    """Only compared with the pack's: a model file never chooses what is downloaded."""
    width: int

    def __post_init__(self) -> None:
        require(0 < self.width <= MOST_DIMENSIONS)

    @property
    def names(self) -> list[str]:
        return [f"embedding_{number}" for number in range(self.width)]

    def transform(self, rows: Rows) -> Floats:
        if self.model != rows.pack.embedding_model:
            raise ModelError(
                f"The model was trained on embeddings from {self.model}, but the {rows.pack.name} "
                f"pack uses {rows.pack.embedding_model}. Train it again."
            )
        return _vectors(rows)


def _vectors(rows: Rows) -> Floats:
    return rows.once("embeddings", lambda whole: embed(whole.texts, whole.pack.embedding_model))


def embed(texts: Sequence[str], model: str) -> Floats:
    """Vectors of length 1. A long text is the mean of its windows, weighted by their tokens."""
    with _IN_USE:
        return _embed(texts, _encoder(model))


def _embed(texts: Sequence[str], encoder: Any) -> Floats:
    place = {text: index for index, text in enumerate(dict.fromkeys(texts))}
    windows = [_windows(text, encoder) for text in place]
    pieces = [piece for text in windows for piece, _ in text]
    weights = np.array([size for text in windows for _, size in text])
    vectors = encoder.encode(pieces or [""], normalize_embeddings=True, show_progress_bar=False)
    sums = segment_sums(vectors * weights[:, None], bounds_of(list(map(len, windows))))
    pooled = ratio(sums, np.linalg.norm(sums, axis=1, keepdims=True)).astype(np.float32)
    return pooled[[place[text] for text in texts]]


def _windows(text: str, encoder: Any) -> list[tuple[str, int]]:
    """Stretches of equal length that the encoder takes whole, each with its number of tokens."""
    text = text.encode(errors="replace").decode()  # The tokenizer refuses a lone surrogate.
    spans = encoder.tokenizer(
        text, add_special_tokens=False, return_offsets_mapping=True, verbose=False
    )["offset_mapping"]
    room = encoder.max_seq_length - 8  # for special tokens, and a word cut in two
    if len(spans) <= room:
        return [(text, max(len(spans), 1))]
    parts = np.array_split(np.array(spans), -(-len(spans) // room))
    return [(text[part[0, 0] : part[-1, 1]], len(part)) for part in parts]


@cache
def _encoder(model: str) -> Any:
    try:
        from sentence_transformers import SentenceTransformer
        from transformers.utils import logging
    except ImportError as error:
        raise UsageError(
            'Embeddings need the neural extra: pip install "readability-engine[neural]"'
        ) from error
    logging.disable_progress_bar()
    try:
        try:
            return SentenceTransformer(model, local_files_only=True)
        except OSError:
            return SentenceTransformer(model)
    except OSError as error:
        raise ModelError(
            f"The embedding model {model} is not on this computer and could not be downloaded. "
            "Connect to the internet for its first use."
        ) from error
