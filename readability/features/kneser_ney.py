"""Interpolated modified Kneser-Ney, estimated as KenLM's lmplz does and written as ARPA text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from readability.arrays import Array, Floats, Ints, ranges, sizes_of

SPECIAL = ("<unk>", "<s>", "</s>")
UNKNOWN, START, END = range(3)
FALLBACK_DISCOUNTS = np.array([0, 0.5, 1, 1.5])
"""For counts too few to estimate discounts from, as with lmplz's --discount_fallback."""


@dataclass(frozen=True)
class _Level:
    """The distinct n-grams of one length."""

    words: Ints
    """The last word of each."""
    contexts: Ints
    """Each without its last word, as a row of the level below."""
    suffixes: Ints
    """Each without its first word, likewise."""
    counts: Ints
    opens: Array
    """Whether it starts with <s>, so that nothing can come before it."""


def estimate(tokens: Ints, sentence_bounds: Ints, words: Sequence[str], order: int) -> str:
    """The ARPA text of a model of the sentences, whose tokens are indexes into `words`."""
    used, ids = np.unique(tokens, return_inverse=True)
    names = [*SPECIAL, *(words[word] for word in used.tolist())]
    levels = _levels(ids + len(SPECIAL), sentence_bounds, len(names), order)
    chances: list[Floats] = []
    backoffs: list[Floats] = []
    lower: Floats = np.array([1 / (len(names) - 1)])  # <s> is never predicted.
    for level, above in zip(levels, [*levels[1:], None], strict=True):
        counts = level.counts.copy()
        if above is not None:
            continuations = np.bincount(above.suffixes, minlength=len(counts))
            counts = np.where(level.opens, counts, continuations)
        if level is levels[0]:
            counts[START] = 0
        taken = _discounts(counts)[np.minimum(counts, 3)]
        totals = np.bincount(level.contexts, counts, len(lower))
        spare = np.bincount(level.contexts, taken, len(lower))
        backoff = np.divide(spare, totals, out=np.ones(len(lower)), where=totals > 0)
        own = (counts - taken) / np.maximum(totals, 1)[level.contexts]
        lower = own + backoff[level.contexts] * lower[level.suffixes]
        chances.append(lower)
        backoffs.append(backoff)
    chances[0][START] = 1
    return _arpa(names, levels, chances, backoffs[1:])


def _levels(tokens: Ints, sentence_bounds: Ints, size: int, order: int) -> list[_Level]:
    lengths = sizes_of(sentence_bounds)
    starts = sentence_bounds[:-1] + 2 * np.arange(len(lengths))
    stream = np.full(len(tokens) + 2 * len(lengths), END)
    stream[starts] = START
    stream[ranges(starts + 1, lengths)] = tokens
    depth = np.arange(len(stream)) - starts.repeat(lengths + 2)
    words, nothing = np.arange(size), np.zeros(size, np.intp)
    levels = [_Level(words, nothing, nothing, np.bincount(stream, minlength=size), words == START)]
    ending_here = stream
    for length in range(2, order + 1):
        ends = np.flatnonzero(depth >= length - 1)
        keys, ids = np.unique(ending_here[ends - 1] * size + stream[ends], return_inverse=True)
        suffixes = np.zeros(len(keys), np.intp)
        suffixes[ids] = ending_here[ends]
        contexts, last = np.divmod(keys, size)
        counts = np.bincount(ids, minlength=len(keys))
        levels.append(_Level(last, contexts, suffixes, counts, levels[-1].opens[contexts]))
        ending_here = np.zeros(len(stream), np.intp)
        ending_here[ends] = ids
    return levels


def _discounts(counts: Ints) -> Floats:
    """What is taken off a count of 0, 1, 2, and 3 or more (Chen and Goodman, equation 26)."""
    seen = np.bincount(np.minimum(counts, 5), minlength=6)
    if not seen[1:4].all():
        return FALLBACK_DISCOUNTS
    count = np.arange(1, 4)
    discounts = count - (count + 1) * seen[1] / (seen[1] + 2 * seen[2]) * seen[2:5] / seen[1:4]
    return np.append([0], discounts) if (discounts > 0).all() else FALLBACK_DISCOUNTS


def _arpa(
    names: list[str], levels: list[_Level], chances: list[Floats], backoffs: list[Floats]
) -> str:
    lines = ["\\data\\", *(f"ngram {n}={len(level.words)}" for n, level in enumerate(levels, 1))]
    grams = names
    for index, level in enumerate(levels):
        if index:
            pairs = zip(level.contexts.tolist(), level.words.tolist(), strict=True)
            grams = [f"{grams[context]} {names[word]}" for context, word in pairs]
        cells, layout = [np.log10(chances[index]).tolist(), grams], "%.6f\t%s"
        if index < len(backoffs):
            cells, layout = [*cells, np.log10(backoffs[index]).tolist()], layout + "\t%.6f"
        lines += ["", f"\\{index + 1}-grams:", *map(layout.__mod__, zip(*cells, strict=True))]
    return "\n".join([*lines, "", "\\end\\", ""])
