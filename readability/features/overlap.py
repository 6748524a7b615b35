"""How much of its item's wording an answer reuses."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from readability.analysis import WordBatch, columns
from readability.arrays import Array, Bools, Floats, Ints, ratio
from readability.features.block import Matrix, require
from readability.features.rows import Rows
from readability.features.spelling import corrected
from readability.features.target import Target
from readability.features.tasks import by_item, given_rows, need_items
from readability.inputs.items import Item

COPIED_RUN = 5
"""So many words in the source's order count as copied."""
# Saved models ask for these by name, so a name never changes its meaning.
OF_SOURCES = (
    *("reused_words", "reused_stems", "reused_bigrams", "reused_trigrams", "copied_share"),
    *("source_cosine", "source_coverage", "log_sentences_covered"),
    *("log_reused_stems", "log_new_stems", "log_uncopied_words", "log_reworded_stems"),
)
OF_QUESTION = ("question_stems",)
OF_REFERENCES = ("reference_stems", "reference_coverage", "reference_cosine")
NAMES = (*OF_SOURCES, *OF_QUESTION, *OF_REFERENCES)
BOUND_TO_ITEM = ("source_coverage", "question_stems")
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Overlap:
    portable: bool = False
    """Without the measures that depend on how long the passage or the question is."""

    def __str__(self) -> str:
        return "overlap"

    def fit(self, rows: Rows, target: Target | None) -> tuple["Reuse", Floats]:
        """Without the measures that no item has the texts for."""
        measured = Reuse(list(NAMES)).transform(rows)
        known = ~np.isnan(measured).all(axis=0)
        known &= ~np.isin(NAMES, BOUND_TO_ITEM if self.portable else ())
        known[0] |= not known.any()
        return Reuse(np.array(NAMES)[known].tolist()), measured[:, known]


@dataclass(frozen=True, eq=False)
class Reuse:
    names: list[str]

    def __post_init__(self) -> None:
        require(self.names, set(self.names) <= set(NAMES))

    def transform(self, rows: Rows) -> Floats:
        need_items(rows, "overlap")
        return rows.once("overlap", _measure)[:, list(map(NAMES.index, self.names))]


def word_key(batch: WordBatch) -> Array:
    """Equal for equal words of any table. It is never stored, so it may change from run to run."""
    return batch.array(map(hash, batch.lower), np.int64).view(np.uint64)


def stem_key(batch: WordBatch) -> Array:
    return batch.array(map(hash, map(batch.pack.stem or str, batch.lower)), np.int64).view(
        np.uint64
    )


class Wording:
    """Texts as keys of words, stems and n-grams, to compare with others."""

    def __init__(self, rows: Rows) -> None:
        self.rows, self.owners = rows, rows.token_texts
        self.words, self.stems = rows.values(word_key), rows.values(stem_key)
        self.is_content: Bools = ~rows.values(columns.is_stop_word)

    def ngrams(self, length: int) -> tuple[Ints, Array]:
        """Where each starts, and its key."""
        starts = np.flatnonzero(self.owners[length - 1 :] == self.owners[: 1 - length])
        keys = self.words[starts]
        for step in range(1, length):
            keys = keys * _MIXER + self.words[starts + step]
        return starts, keys

    def count(self, tokens: Bools | Ints) -> Ints:
        return np.bincount(self.owners[tokens], minlength=len(self.rows))

    def share(self, found: Bools) -> Floats:
        """Of each text's content words."""
        return ratio(self.count(found & self.is_content), self.count(self.is_content))

    def copied_from(self, source: "Wording") -> Bools:
        starts, keys = self.ngrams(COPIED_RUN)
        copied = np.zeros(len(self.words), bool)
        copied[starts[_among(keys, source.ngrams(COPIED_RUN)[1]), None] + np.arange(COPIED_RUN)] = 1
        return copied

    @cached_property
    def _distinct(self) -> tuple[Array, Ints]:
        """The stem of each distinct word, and each token's place among those."""
        used = np.bincount(self.rows.tokens) > 0
        return self.rows.table[stem_key][np.flatnonzero(used)], (used.cumsum() - 1)[
            self.rows.tokens
        ]

    @cached_property
    def content_stems(self) -> Array:
        stems, places = self._distinct
        return np.unique(stems[np.flatnonzero(np.bincount(places[self.is_content]))])

    def stem_share(self, other: "Wording") -> Floats:
        stems, places = self._distinct
        return self.share(_among(stems, other.stems)[places])

    def bags(self, stems: Array, owners: Ints | None = None, tokens: Bools | None = None) -> Matrix:
        """How often each text has each of the sorted stems, which must include all of its own."""
        tokens = self.is_content if tokens is None else self.is_content & tokens
        height = len(self.rows) if owners is None else owners.max(initial=0) + 1
        cells = (self.owners if owners is None else owners)[tokens]
        places = (cells, stems.searchsorted(self._distinct[0])[self._distinct[1][tokens]])
        return sparse.csr_array((np.ones(len(cells)), places), (height, len(stems)))


def _among(keys: Array, others: Array) -> Bools:
    """As `np.isin`, which would sort the many keys too."""
    others = np.append(np.sort(others), [np.iinfo(np.uint64).max])
    # Most keys are ruled out by their last two bytes, which is quicker than searching.
    endings = np.zeros(1 << 16, bool)
    endings[others.astype(np.uint16)] = True
    found: Bools = endings[keys.astype(np.uint16)]
    found[found] = others[others.searchsorted(keys[found])] == keys[found]
    return found


def _measure(rows: Rows) -> Floats:
    measured, words = np.full((len(rows), len(NAMES)), np.nan), corrected(rows)
    for item, members in by_item(rows):
        for name, values in _compare(Wording(words.take(members)), item).items():
            measured[members, NAMES.index(name)] = values
    return measured


def _compare(answers: Wording, item: Item) -> dict[str, Floats]:
    analyzer = answers.rows.analyzer
    found: dict[str, Floats] = {}
    if item.sources:
        found |= _with_sources(answers, Wording(given_rows(analyzer, *item.sources)))
    if item.question:
        question = Wording(given_rows(analyzer, item.question))
        found["question_stems"] = answers.stem_share(question)
    if item.references:
        references = Wording(given_rows(analyzer, *item.references))
        stems = np.union1d(answers.content_stems, references.content_stems)
        own, given = answers.bags(stems), references.bags(stems)
        found["reference_stems"] = answers.stem_share(references)
        found["reference_coverage"] = _coverages(own, given).max(axis=1)
        found["reference_cosine"] = _cosines(own, given).max(axis=1)
    return found


def _with_sources(answers: Wording, sources: Wording) -> dict[str, Floats]:
    stems = np.union1d(answers.content_stems, sources.content_stems)
    lengths = sources.rows.sentence_lengths
    own, whole = answers.bags(stems), sources.bags(stems, np.zeros_like(sources.owners))
    sentences = sources.bags(stems, np.arange(len(lengths)).repeat(lengths))
    copied, word_counts = answers.copied_from(sources), answers.rows.word_counts
    in_source = whole.toarray()[0] > 0
    reused = own.sign() @ in_source
    # A stem counts for less the more sentences have it, and each sentence is worth 1 in all.
    marks = sentences.sign().multiply(ratio(np.ones(1), sentences.sign().sum(axis=0)))
    worth = marks.T @ ratio(np.ones(1), marks.sum(axis=1))
    found = {
        "reused_words": answers.share(_among(answers.words, sources.words)),
        "reused_stems": answers.stem_share(sources),
        "copied_share": ratio(answers.count(copied), word_counts),
        "source_cosine": _cosines(own, whole)[:, 0],
        "source_coverage": _coverages(own, whole)[:, 0],
        "log_sentences_covered": np.log1p(own.sign() @ worth),
        "log_reused_stems": np.log1p(reused),
        "log_new_stems": np.log1p(own.sign() @ ~in_source),
        "log_uncopied_words": np.log1p(answers.count(~copied)),
        "log_reworded_stems": np.log1p(answers.bags(stems, tokens=~copied).sign() @ in_source),
    }
    for name, length in ("reused_bigrams", 2), ("reused_trigrams", 3):
        starts, keys = answers.ngrams(length)
        shared = starts[_among(keys, sources.ngrams(length)[1])]
        found[name] = ratio(answers.count(shared), answers.count(starts))
    return found


def _cosines(bags: Matrix, others: Matrix) -> Floats:
    lengths = np.outer(bags.power(2).sum(axis=1), others.power(2).sum(axis=1)) ** 0.5
    return ratio((bags @ others.T).toarray(), lengths)


def _coverages(bags: Matrix, others: Matrix) -> Floats:
    return ratio((bags.sign() @ others.sign().T).toarray(), others.sign().sum(axis=1))
