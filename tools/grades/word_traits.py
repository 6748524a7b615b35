"""What can be known of each word in a lexicon before any text is read."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from sklearn.linear_model import Ridge

from readability.arrays import Array, Floats
from readability.language import LanguagePack
from readability.language.lexicon import load_word_arrays
from tools.corpora import Corpora
from tools.lexicons.compounds import known_parts

NEIGHBOURS = 5


@dataclass(frozen=True, eq=False)
class Vocabulary:
    pack: LanguagePack
    work: Path

    @property
    def words(self) -> list[str]:
        return list(self.pack.lexicon.index.words)

    @cached_property
    def lemmas(self) -> list[str]:
        assert self.pack.lemma is not None
        return list(map(self.pack.lemma, self.words))

    @cached_property
    def zipf(self) -> Floats:
        return self.pack.lexicon.zipf[:-1]

    @cached_property
    def family_zipf(self) -> Floats:
        """The frequency of all of a lemma's forms together."""
        family = np.unique(self.lemmas, return_inverse=True)[1]
        return np.log10(np.bincount(family, 10.0**self.zipf))[family].astype(np.float32)

    @cached_property
    def _embedded(self) -> tuple[Floats, Array]:
        index, columns = load_word_arrays(self.work / f"vectors-{self.pack.code}.npz")
        vectors = columns["vectors"].astype(np.float32)
        vectors -= vectors.mean(axis=0)  # takes out what tells only the language
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        own, of_lemma = index.rows(self.words), index.rows(self.lemmas)
        return np.vstack([vectors, 0 * vectors[:1]]), np.where(own >= 0, own, of_lemma)

    @property
    def vectors(self) -> Floats:
        """Distinct vectors, the last of them zero."""
        return self._embedded[0]

    @property
    def vector_rows(self) -> Array:
        return self._embedded[1]

    def rated(self, ratings: dict[str, float]) -> Floats:
        """Each word's rating, or its lemma's, or NaN."""
        pairs = zip(self.words, self.lemmas, strict=True)
        return np.array([ratings.get(word, ratings.get(lemma, np.nan)) for word, lemma in pairs])

    @cached_property
    def shape(self) -> Floats:
        """Frequency and length, bent at several points so that a linear model can follow curves."""
        assert self.pack.syllables is not None
        syllables = np.array(list(map(self.pack.syllables, self.words)))
        letters = np.array(list(map(len, self.words)))
        return np.column_stack(
            [
                *(np.clip(top - self.zipf, 0, 1) for top in (7, 6, 5, 4, 3)),
                *(np.clip(top - self.family_zipf, 0, 1) for top in (6, 5, 4, 3)),
                *(syllables >= least for least in (2, 3, 4, 5)),
                np.minimum(letters, 16) / 5,
                [word in self.pack.lexicon.stop_words for word in self.words],
            ]
        ).astype(np.float32)


def carry_over(source: Vocabulary, values: Floats, target: Vocabulary) -> Floats:
    """Guess a value for each of the target's words from the source's words that mean the like."""

    def predictors(vocabulary: Vocabulary) -> Floats:
        return np.column_stack([vocabulary.zipf / 5, vocabulary.family_zipf / 5])

    known = np.flatnonzero(np.isfinite(values) & (source.vector_rows >= 0))
    known = known[np.argsort(-source.zipf[known], kind="stable")]
    known = known[np.unique(source.vector_rows[known], return_index=True)[1]]
    vectors = source.vectors[source.vector_rows[known]]
    trend = Ridge(1.0).fit(np.column_stack([vectors, predictors(source)[known]]), values[known])
    leftover = values[known] - trend.predict(np.column_stack([vectors, predictors(source)[known]]))
    by_vector = target.vectors @ trend.coef_[:-2]
    for start in range(0, len(by_vector) - 1, 2000):
        similarity = target.vectors[start : start + 2000] @ vectors.T
        nearest = np.argpartition(similarity, -NEIGHBOURS)[:, -NEIGHBOURS:]
        weights = np.take_along_axis(similarity, nearest, 1).clip(0) ** 8
        by_vector[start : start + 2000] += (weights * leftover[nearest]).sum(1) / (
            weights.sum(1) + 0.3
        )
    guessed: Floats = by_vector[target.vector_rows] + predictors(target) @ trend.coef_[-2:]
    return guessed + float(trend.intercept_)


def ratings(corpora: Corpora, name: str) -> dict[str, float]:
    return {row["text"].lower(): float(row["label"]) for row in corpora.read_for_fitting(name)}


def age_traits(ages: Floats) -> Floats:
    return np.column_stack([np.clip(ages - start, 0, 2) / 2 for start in (3, 5, 7, 9, 11)])


def school_stages(corpora: Corpora, thai: Vocabulary) -> Floats:
    """The mean stage, from 1 to 4, of the schoolbook text in which each word occurs."""
    rows = corpora.read_for_fitting("th-ttc-stages")
    counts = np.array([row["arf"] for row in rows])
    shares = counts / counts.sum(axis=0)
    # A word seen once or never is pulled towards the later stages.
    smoothed = shares + 4e-6 * np.array([0.2, 0.6, 1.0, 1.4])
    stages = smoothed @ np.arange(1, 5) / smoothed.sum(axis=1)
    by_word = dict(zip((thai.pack.normalize(row["text"]) for row in rows), stages, strict=True))
    common = {word for word in by_word if thai.pack.lexicon.zipf_of(word) >= 4.2}
    for word in thai.words:
        if word not in by_word and (parts := known_parts(word, common)):
            by_word[word] = max(by_word[part] for part in parts) + 0.1
    return np.nan_to_num(thai.rated(by_word), nan=3.2)
