"""Finding listed words and phrases, such as connectives, in analysed texts."""

from collections.abc import Iterable

import numpy as np

from readability.analysis import columns
from readability.arrays import Floats, sizes_of
from readability.features.rows import Rows


def phrase_counts(rows: Rows, phrases: Iterable[str]) -> Floats:
    """How often any of the phrases occurs in each text. Of overlapping ones the longest counts."""
    pack, tokenize = rows.pack, rows.analyzer.tokenize
    split = {
        tuple(word for chunk in pack.normalize(phrase.lower()).split() for word in tokenize(chunk))
        for phrase in phrases
    }
    words = rows.values(columns.lower_id)
    wanted = [rows.table.form_ids(phrase) for phrase in sorted(split) if phrase]
    candidates = np.flatnonzero(np.isin(words, [ids[0] for ids in wanted]))
    sentence_ends = rows.sentence_bounds[1:].repeat(sizes_of(rows.sentence_bounds))
    taken, starts = np.zeros(len(words), bool), np.zeros(len(words))
    for ids in sorted(wanted, key=len, reverse=True):
        found = candidates[words[candidates] == ids[0]]
        found = found[found + len(ids) <= sentence_ends[found]]
        for step, word in enumerate(ids):
            found = found[(words[found + step] == word) & ~taken[found + step]]
        starts[found] = 1
        taken[found[:, None] + np.arange(len(ids))] = True
    return np.bincount(rows.token_texts, starts, len(rows)).astype(float)
