"""Kinds of answer, found by clustering in a semantic space."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.metrics import silhouette_score

from readability.analysis import columns
from readability.answers.marks import Marks
from readability.arrays import Floats, Ints, ratio
from readability.features.overlap import stem_key
from readability.features.rows import Rows
from readability.features.target import Target
from readability.models.agreement import quadratic_kappa
from readability.models.matrices import class_sums

NO_TYPE = -1
MOST_CLUSTERED = 1000
"""Ward's method compares all pairs. Past this it gets a sample, and the rest join the nearest."""
COUNTS = (2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30)
FEWEST_MARKED = 20
NEARLY_AS_GOOD = 0.9
"""The fewest types win that reach this share of the best figure."""
KEY_WORDS = 5
TYPICAL = 3


@dataclass(frozen=True)
class Agreement:
    """Of each mark with the one that the other answers of its type would give it."""

    answers: int
    kappa: float
    """Quadratic weighted if the marks have an order, or else Cohen's."""
    accuracy: float | None


def cluster(vectors: Floats, marks: Marks | None, count: int | None, seed: int) -> Ints:
    """Each answer's type, the largest first. One with no direction has none."""
    placed = np.flatnonzero(vectors.any(axis=1))
    types = np.full(len(vectors), NO_TYPE)
    types[placed] = 0
    if len(placed) < 3:
        return types
    sample = np.sort(np.random.default_rng(seed).permutation(placed)[:MOST_CLUSTERED])
    tree = linkage(vectors[sample].round(4), "ward")
    rest = np.setdiff1d(placed, sample)

    def cut(count: int) -> Ints:
        found = types.copy()
        found[sample] = fcluster(tree, count, "maxclust") - 1
        if len(rest):
            centres = class_sums(vectors[sample], found[sample])
            centres /= np.bincount(found[sample])[:, None]
            found[rest] = (vectors[rest] @ centres.T - (centres**2).sum(axis=1) / 2).argmax(axis=1)
        return found

    def merit(found: Ints) -> float:
        if marks and len(marks.target) >= FEWEST_MARKED and np.ptp(marks.target.values):
            return agreement(found[marks.known], marks.target).kappa
        if not 1 < len(set(found[sample])) < len(sample):
            return 0
        return float(silhouette_score(vectors[sample], found[sample], metric="cosine"))

    counts = [count] if count else [one for one in COUNTS if one <= max(len(placed) / 3, 2)]
    cuts = list(map(cut, counts))
    merits = np.array(list(map(merit, cuts)))
    best = cuts[np.argmax(merits >= merits.max() - (1 - NEARLY_AS_GOOD) * abs(merits.max()))]
    types[placed] = (-np.bincount(best[placed])).argsort(kind="stable").argsort()[best[placed]]
    return types


def agreement(types: Ints, target: Target) -> Agreement:
    """An answer's own mark is left out, or a type for every answer would agree perfectly."""
    types, truth = types - NO_TYPE, target.values
    if target.kind == "continuous":
        others = np.bincount(types)[types] - 1
        means = ratio(np.bincount(types, truth)[types] - truth, others)
        given = np.where(others, means, truth.mean())
        return Agreement(len(truth), quadratic_kappa(truth, given), None)
    own = np.eye(len(target.labels))[truth]
    given = (class_sums(own, types)[types] - own + own.mean(axis=0) / 2).argmax(axis=1)
    accuracy, chance = float(np.mean(given == truth)), float(own.mean(axis=0)[given].mean())
    cohen = (accuracy - chance) / (1 - chance) if chance < 1 else 1.0
    kappa = quadratic_kappa(truth, given) if target.kind == "ordinal" else cohen
    return Agreement(len(truth), kappa, accuracy)


def key_words(words: Rows, types: Ints) -> list[list[str]]:
    """For each type, the words that most set its answers apart, each in its commonest form."""
    content = ~words.values(columns.is_stop_word)
    tokens, owners = words.tokens[content], words.token_texts[content]
    stems, stem_ids = np.unique(words.values(stem_key)[content], return_inverse=True)
    spelt: dict[int, str] = {}
    for (stem, token), _ in Counter(
        zip(stem_ids.tolist(), tokens.tolist(), strict=True)
    ).most_common():
        spelt.setdefault(stem, words.table.lower[token])
    owners, stem_ids = np.divmod(np.unique(owners * len(stems) + stem_ids), max(len(stems), 1))
    everywhere, found = np.bincount(stem_ids), []
    for number in range(types.max() + 1):
        size = np.sum(types == number)
        uses = np.bincount(stem_ids[types[owners] == number], minlength=len(stems))
        lead = uses / size - (everywhere - uses) / max(len(types) - size, 1)
        wanted = np.flatnonzero((lead > 0) & (uses >= min(2, size))).tolist()
        ranked = sorted((-lead[stem], spelt[stem]) for stem in wanted)
        found.append([word for _, word in ranked[:KEY_WORDS]])
    return found


def typical(vectors: Floats, members: Ints, words: Rows) -> list[int]:
    """The rows nearest their type's centre, of which no two say the very same."""
    nearness = vectors[members] @ vectors[members].mean(axis=0)
    found: dict[tuple[str, ...], int] = {}
    for row in members[(-nearness).argsort(kind="stable")].tolist():
        found.setdefault(tuple(words.words(row)), row)
        if len(found) == TYPICAL:
            break
    return list(found.values())
