"""How many things an answer says, and whether they repeat the passage and bear on the question."""

from dataclasses import dataclass, field, replace

import numpy as np

from readability.arrays import Array, Bools, Floats, ratio
from readability.features.block import require
from readability.features.entities import entities
from readability.features.overlap import stem_key
from readability.features.rows import Rows
from readability.features.space import Semantics, Space, directions
from readability.features.spelling import corrected
from readability.features.target import Target
from readability.features.tasks import by_item, given_rows
from readability.inputs.items import Item, item_key

NAMES = (
    *("pec", "micro_share", "relevant_share"),
    *("relevant_micro", "irrelevant_micro", "relevant_macro", "irrelevant_macro"),
)
DECIMALS = 4
"""Cosines that differ only by rounding errors are to tie."""
WORDS_AT_ONCE = 1000
MOST_STAND_INS = 20


def quartile_cuts(micro: Floats, relevance: Floats) -> tuple[float, float]:
    """The lowest micro value of the top quarter, and the lowest relevance above the bottom one."""
    quarter = len(micro) / 4
    return float(np.sort(micro)[-int(np.ceil(quarter))]), float(np.sort(relevance)[int(quarter)])


def kinds_of(micro: Floats, relevance: Floats, cuts: tuple[float, float]) -> tuple[Bools, Bools]:
    """Which entities are micro and which relevant. All of a tie at a cut are."""
    return micro >= cuts[0], relevance >= cuts[1]


@dataclass(frozen=True)
class Propositions:
    semantics: Semantics = field(default_factory=Semantics)

    def __str__(self) -> str:
        return "propositions"

    def fit(
        self, rows: Rows, target: Target | None, space: Space | None = None
    ) -> tuple["PropositionShares", Floats]:
        words = corrected(entities(rows))
        block = PropositionShares(space or self.semantics.fit(rows), {}, {}, [0.0, 0.0])
        for item, members in by_item(rows):
            key = item_key(item.name)
            if not item.references and target is not None and target.kind != "nominal":
                marks = target.values[members]
                best = members[marks == marks.max()][:MOST_STAND_INS].tolist()
                if np.ptp(marks) and best[1:]:
                    block.stand_ins[key] = [words.texts[row] for row in best]
            micro, relevance = block.likenesses(words.take(members), item)
            if len(micro):
                block.cuts[key] = list(np.nan_to_num(quartile_cuts(micro, relevance)).tolist())
        if block.cuts:
            block = replace(block, usual_cuts=np.median([*block.cuts.values()], axis=0).tolist())
        return block, block.transform(rows)


@dataclass(frozen=True, eq=False)
class PropositionShares:
    space: Space
    cuts: dict[str, list[float]]
    """For micro and for relevance, by item."""
    stand_ins: dict[str, list[str]]
    """The entities of the best training answers to each item that has no references."""
    usual_cuts: list[float]
    """For an item that was not trained on."""

    def __post_init__(self) -> None:
        require(all(len(pair) == 2 for pair in [self.usual_cuts, *self.cuts.values()]))

    @property
    def names(self) -> list[str]:
        return list(NAMES)

    def transform(self, rows: Rows) -> Floats:
        words, measured = corrected(entities(rows)), np.full((len(rows), len(NAMES)), np.nan)
        measured[:, 0] = words.word_counts
        for item, members in by_item(rows):
            part = words.take(members)
            micro, relevance = self.likenesses(part, item)
            low, high = self.cuts.get(item_key(item.name), self.usual_cuts)
            is_micro, is_relevant = kinds_of(micro, relevance, (low, high))
            # What can't be measured is NaN, and so is all that is worked out from it.
            small, apt = is_micro + 0 * micro, is_relevant + 0 * relevance
            kinds = [small, apt, apt * small, (1 - apt) * small]
            kinds += [apt * (1 - small), (1 - apt) * (1 - small)]
            for column, kind in enumerate(kinds, 1):
                shares = ratio(np.bincount(part.token_texts, kind, len(part)), part.word_counts)
                measured[members, column] = np.where(part.word_counts, shares, np.nan)
        return measured

    def likenesses(self, words: Rows, item: Item) -> tuple[Floats, Floats]:
        """For each entity its micro value and its relevance."""
        references = item.references or self.stand_ins.get(item_key(item.name), [])
        passage = [*item.sources, item.question] if item.sources else []
        relevance = self._nearest(words, references)
        # A stand-in is judged by the others alone, or its relevance would give its mark away.
        for text in set(references).intersection(() if item.references else words.texts):
            others, rows = references.copy(), np.flatnonzero([one == text for one in words.texts])
            others.remove(text)
            relevance[np.isin(words.token_texts, rows)] = self._nearest(words.take(rows), others)
        return self._nearest(words, passage), relevance

    def _nearest(self, words: Rows, texts: list[str]) -> Floats:
        """Each word's highest cosine to a word of the texts."""
        given = given_rows(words.analyzer, *texts)
        if not len(given.tokens) or not len(words.tokens):
            return np.full(len(words.tokens), np.nan)
        own, own_stems, places = self._distinct(words)
        others, other_stems, _ = self._distinct(given)
        parts = np.array_split(own, len(own) // WORDS_AT_ONCE + 1)
        best = np.concatenate([(part @ others.T).max(axis=1) for part in parts]).astype(float)
        best[np.isin(own_stems, other_stems)] = 1  # Also for words that the space lacks.
        nearest: Floats = best.round(DECIMALS)[places]
        return nearest

    def _distinct(self, rows: Rows) -> tuple[Floats, Array, Array]:
        tokens, places = np.unique(rows.tokens, return_inverse=True)
        spelt = Rows.of(rows.analyzer, [rows.table.lower[token] for token in tokens.tolist()])
        return directions(self.space, spelt), rows.table[stem_key][tokens], places
