"""Averages over a text's words, and measures of its length."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from readability.analysis import Column, WordBatch, columns
from readability.arrays import Array, Floats, ratio
from readability.errors import ModelError
from readability.features.block import require
from readability.features.phrases import phrase_counts
from readability.features.rows import Rows
from readability.features.target import Target

ON_LIST = "on_list:"
OF_PACK = "pack:"
LENGTHS = ("log_words", "root_words", "log_sentences", "root_distinct_words", "word_variety")


def _word_length(batch: WordBatch) -> Array:
    return batch.array(map(len, batch.spellings), np.int32)


def _is_long(batch: WordBatch) -> Array:
    return batch[_word_length] >= 7


@dataclass(frozen=True)
class _RarerThan:
    zipf: float

    def __call__(self, batch: WordBatch) -> Array:
        return (batch[columns.zipf] < self.zipf) & ~batch[columns.is_symbol]


@dataclass(frozen=True)
class _OfPack:
    name: str

    def __call__(self, batch: WordBatch) -> Array:
        return batch.array(map(batch.pack.features[self.name], batch.lower), np.float32)


def _mean(column: Column, rows: Rows) -> Floats:
    return ratio(rows.sums(column), rows.word_counts)


def _connectives(rows: Rows) -> Floats:
    phrases = [phrase for listed in rows.pack.lexicon.connectives.values() for phrase in listed]
    return ratio(phrase_counts(rows, phrases), rows.word_counts)


def _distinct_words(rows: Rows) -> Array:
    pairs = np.sort(rows.token_texts.astype(np.int64) << 32 | rows.values(columns.lower_id))
    return np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] >> 32, minlength=len(rows))


# Saved models ask for these by name, so a name never changes its meaning.
MEASURES: dict[str, Callable[[Rows], Array]] = {
    "word_length": partial(_mean, _word_length),
    "connectives": _connectives,
    "long_words": partial(_mean, _is_long),
    "syllables_per_word": partial(_mean, columns.syllables),
    "stop_words": partial(_mean, columns.is_stop_word),
    "word_frequency": partial(_mean, columns.zipf),
    "uncommon_words": partial(_mean, _RarerThan(5)),
    "rare_words": partial(_mean, _RarerThan(4)),
    "unknown_words": partial(_mean, _RarerThan(1)),
    "log_sentence_length": lambda rows: np.log1p(ratio(rows.word_counts, rows.sentence_counts)),
    "log_words": lambda rows: np.log1p(rows.word_counts),
    "root_words": lambda rows: np.sqrt(rows.word_counts),
    "log_sentences": lambda rows: np.log1p(rows.sentence_counts),
    "root_distinct_words": lambda rows: np.sqrt(_distinct_words(rows)),
    "word_variety": lambda rows: ratio(_distinct_words(rows), np.sqrt(rows.word_counts)),
}


@dataclass(frozen=True)
class Shallow:
    """Nothing here grows with a text's length. What the pack has no data for is left out."""

    learns = False
    basic: bool = False
    """Only word length, connectives and the graded word lists."""

    def __str__(self) -> str:
        return "shallow (basic)" if self.basic else "shallow"

    def fit(self, rows: Rows, target: Target | None) -> tuple["Measures", Floats]:
        pack, lexicon = rows.pack, rows.pack.lexicon
        names = ["word_length", *["connectives"] * bool(lexicon.connectives)]
        names += [ON_LIST + name for name in lexicon.graded_lists]
        if not self.basic:
            names += ["long_words", *["syllables_per_word"] * bool(pack.syllables)]
            names += ["stop_words"] * bool(lexicon.stop_words)
            if lexicon.index.words:
                names += ["word_frequency", "uncommon_words", "rare_words", "unknown_words"]
            names += ["log_sentence_length"] * (not pack.sentences.end_at_spaces)
            names += [OF_PACK + name for name in pack.features]
        block = Measures(names)
        return block, block.transform(rows)


@dataclass(frozen=True)
class Length:
    learns = False

    def __str__(self) -> str:
        return "length"

    def fit(self, rows: Rows, target: Target | None) -> tuple["Measures", Floats]:
        block = Measures(list(LENGTHS))
        return block, block.transform(rows)


@dataclass(frozen=True, eq=False)
class Measures:
    names: list[str]

    def __post_init__(self) -> None:
        known = (name in MEASURES or name.startswith((ON_LIST, OF_PACK)) for name in self.names)
        require(self.names, *known)

    def transform(self, rows: Rows) -> Floats:
        return rows.once(("measures", *self.names), self._measure)

    def _measure(self, rows: Rows) -> Floats:
        measured = []
        for name in self.names:
            own = name.partition(":")[2]
            if name in MEASURES:
                measured.append(MEASURES[name](rows))
            elif name.startswith(ON_LIST) and own in rows.pack.lexicon.graded_lists:
                measured.append(_mean(columns.OnList(own), rows))
            elif name.startswith(OF_PACK) and own in rows.pack.features:
                measured.append(_mean(_OfPack(own), rows))
            else:
                kind = "word list" if name.startswith(ON_LIST) else "feature"
                raise ModelError(
                    f"The model needs the {kind} {own!r}, which the {rows.pack.name} "
                    "pack no longer has. Train it again."
                )
        return np.column_stack(measured).astype(float)
