"""Answers that a teacher should look at: those that copy, lean on one source or are off topic."""

import numpy as np

from readability.arrays import Bools, Ints
from readability.features.overlap import Wording
from readability.features.rows import Rows
from readability.features.tasks import given_rows
from readability.inputs.items import Item

COPIED_SHARE = 0.5
ONE_SOURCE_SHARE = 0.9
FEWEST_TELLING_WORDS = 3
OFF_TOPIC = 0.45
"""Of the class's median share of words on the topic."""
SHARED_BY = 0.1
"""A word belongs to the topic if this share of the other answers have it, and two at least."""


def leaning(words: Rows, item: Item) -> Ints:
    """The one source, from 1, that an answer's words point to; or 0.

    Only words that just one source has, and that the question lacks, can tell.
    """
    if len(item.sources) < 2:
        return np.zeros(len(words), np.intp)
    answers, sources = Wording(words), Wording(given_rows(words.analyzer, *item.sources))
    stems = np.union1d(answers.content_stems, sources.content_stems)
    has = sources.bags(stems).toarray() > 0
    asked = np.isin(stems, Wording(given_rows(words.analyzer, item.question)).stems)
    telling = answers.bags(stems).sign() @ (has & (has.sum(axis=0) == 1) & ~asked).T
    most = telling.max(axis=1)
    leans = (most >= FEWEST_TELLING_WORDS) & (most >= ONE_SOURCE_SHARE * telling.sum(axis=1))
    return np.where(leans, telling.argmax(axis=1) + 1, 0)


def off_topic(words: Rows, item: Item) -> Bools:
    """Few of its words are the item's or the class's. A word or two can't show that."""
    answers = Wording(words)
    given = Wording(given_rows(words.analyzer, *item.sources, item.question, *item.references))
    stems = answers.content_stems
    has = answers.bags(stems).sign()
    is_shared = has.sum(axis=0) - 1 >= max(2, SHARED_BY * (len(words) - 1))
    sizes = has.sum(axis=1)
    shares = has @ (is_shared | np.isin(stems, given.stems)) / np.maximum(sizes, 1)
    found: Bools = (sizes >= FEWEST_TELLING_WORDS) & (shares < OFF_TOPIC * np.median(shares))
    return found
