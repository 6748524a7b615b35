"""Semantic spaces, in which texts and words of like meaning point the same way."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy import sparse

from readability.arrays import Floats
from readability.errors import UsageError
from readability.features.block import Matrix, finite, require
from readability.features.counting import spell
from readability.features.embeddings import Embeddings, TextVectors
from readability.features.rows import Rows
from readability.features.spelling import corrected
from readability.features.tasks import by_item
from readability.features.terms import Terms
from readability.language.lexicon import WordIndex

KINDS = ("lsa", "embeddings")
WEIGHTINGS = ("tfidf", "count")
HIGHEST_RANK = 300
MOST_TERMS = 30_000


@dataclass(frozen=True, kw_only=True)
class Semantics:
    """How to make a space."""

    kind: str = "lsa"
    rank: int | None = None
    """Left out, it is twice the root of the number of texts, up to 300."""
    weighting: str = "tfidf"
    background: tuple[str, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        for name, value, choices in (
            ("space", self.kind, KINDS),
            ("LSA weighting", self.weighting, WEIGHTINGS),
        ):
            if value not in choices:
                raise UsageError(f"There is no {name} {value!r}. Choose: {', '.join(choices)}.")

    def fit(self, rows: Rows, length: int = 1) -> "Space":
        """On the answers, their items' sources and the background."""
        if self.kind == "embeddings":
            return Embeddings().fit(Rows.of(rows.analyzer, [""]), None)[0]
        from sklearn.preprocessing import normalize
        from sklearn.utils.extmath import randomized_svd

        given = Rows.of(rows.analyzer, [*sources_of(rows), *self.background])
        counted = [_count(part, length) for part in (corrected(rows), given)]
        uses: Counter[str] = Counter()
        for terms, counts in counted:
            for term, count in zip(terms, counts.sum(axis=0).tolist(), strict=True):
                uses[term] += count
        kept = sorted(term for term, count in uses.items() if count > 1)
        kept = sorted(kept, key=uses.__getitem__, reverse=True)[:MOST_TERMS]
        index, weights = WordIndex(kept), np.ones(len(kept), np.float32)
        if not kept:
            return LatentSpace(length, kept, self.weighting, np.zeros((0, 1), np.float32))
        matrix = sparse.vstack([_known(*part, index, self.weighting) for part in counted], "csr")
        if self.weighting == "tfidf":
            weights += np.log((1 + matrix.shape[0]) / (1 + np.bincount(matrix.indices)))
            matrix = normalize(matrix.multiply(weights).tocsr())
        rank = self.rank or min(round(2 * matrix.shape[0] ** 0.5), HIGHEST_RANK)
        _, sizes, axes = randomized_svd(matrix, min(rank, *matrix.shape), n_iter=3, random_state=0)
        axes = axes[sizes > 1e-4 * sizes[0]]  # Past the matrix's own rank they are arbitrary.
        return LatentSpace(length, kept, self.weighting, np.ascontiguousarray((axes * weights).T))


@dataclass(frozen=True, eq=False)
class LatentSpace:
    length: int
    """Of the n-grams."""
    terms: list[str]
    weighting: str
    vectors: Floats
    """A row a term, with its weight multiplied in."""

    def __post_init__(self) -> None:
        require(self.vectors.ndim == 2, len(self.vectors) == len(self.terms), finite(self.vectors))
        require(self.length >= 1, self.weighting in WEIGHTINGS)

    @property
    def width(self) -> int:
        return int(self.vectors.shape[1])

    @cached_property
    def _index(self) -> WordIndex:
        return WordIndex(self.terms)

    def transform(self, rows: Rows) -> Floats:
        """Texts folded in: each is the sum of its terms."""
        counts = _known(*_count(rows, self.length), self._index, self.weighting)
        folded: Floats = counts @ self.vectors
        return folded


Space = LatentSpace | TextVectors


def directions(space: Space, rows: Rows) -> Floats:
    """Of length 1, or 0 for a text of which the space knows nothing."""
    vectors = space.transform(rows)
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    unit: Floats = vectors / np.where(lengths > 1e-4, lengths, np.inf)
    return unit


def sources_of(rows: Rows) -> list[str]:
    return list(dict.fromkeys(source for item, _ in by_item(rows) for source in item.sources))


def content_terms(rows: Rows, length: int = 1) -> Terms:
    form = "stem" if rows.pack.stem else "surface"
    return Terms(ngrams=(length, length), form=form, stop_words=False, whole_words=True)


def _count(rows: Rows, length: int) -> tuple[list[str], Matrix]:
    """Past two words, an n-gram's are sorted, so one name may stand for several columns."""
    counts = content_terms(rows, length).count(rows)
    found = np.flatnonzero(counts.document_counts)
    grams = np.sort(counts.grams[found], axis=1) if length > 2 else counts.grams[found]
    return spell(counts.units, grams, " "), counts.matrix[:, found]


def _known(terms: Sequence[str], counts: Matrix, index: WordIndex, weighting: str) -> Matrix:
    places = index.rows(terms)
    found = np.flatnonzero(places >= 0)
    cells = (np.ones(len(found), np.float32), (found, places[found]))
    known = counts @ sparse.csr_array(cells, (len(terms), len(index.words)))
    if weighting == "tfidf":
        known.data = 1 + np.log(known.data)
    return known
